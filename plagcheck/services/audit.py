from django.db.models import Model

from plagcheck.models import AuditEvent, User


def record(actor: User | None, action: str, subject: Model, /, **details: str | float | None) -> None:
    """Call inside the action's transaction. Details are ids, counts and choices, never names or text."""
    AuditEvent.objects.create(
        actor=actor,
        action=action,
        subject_kind=str(subject._meta.model_name),
        subject_id=str(subject.pk),
        details={key: value for key, value in details.items() if value is not None},
    )
