"""What reviewers do with the cases that teachers' verdicts open."""

from datetime import timedelta
from uuid import UUID

from django.db import models, transaction
from django.db.models import Count, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from plagcheck import access
from plagcheck.errors import Refused
from plagcheck.models import Case, Comment, Membership, User, Verdict
from plagcheck.services import audit
from plagcheck.services.viewing import Viewer

LONG_WAIT_DAYS = 14


class Status(models.TextChoices):
    OPEN = "open", gettext_lazy("Open")
    ESCALATED = "escalated", gettext_lazy("Open: escalated")
    CONFIRMED = "confirmed", gettext_lazy("Open: confirmed")
    DISMISSED = "dismissed", gettext_lazy("Open: since dismissed")
    CLOSED = "closed", gettext_lazy("Closed")
    UPHELD = "upheld", gettext_lazy("Closed: upheld")
    NOT_UPHELD = "not_upheld", gettext_lazy("Closed: not upheld")
    WITHDRAWN = "withdrawn", gettext_lazy("Closed: withdrawn")
    ALL = "all", gettext_lazy("All")


class Assigned(models.TextChoices):
    ME = "me", gettext_lazy("Me")
    NOBODY = "nobody", gettext_lazy("Nobody")


IS_OPEN = Q(closed_at=None)
WITH_STATUS: dict[str, Q] = {
    Status.OPEN: IS_OPEN,
    Status.CLOSED: ~IS_OPEN,
    Status.ALL: Q(),
    **{verdict.value: IS_OPEN & Q(pair__verdict=verdict) for verdict in Verdict},
    **{outcome.value: Q(outcome=outcome) for outcome in Case.Outcome},
}


def with_pairs(cases: QuerySet[Case]) -> QuerySet[Case]:
    """With all that a list shows, and without the evidence."""
    related = ("assignee", "pair__a", "pair__b__document_set__course", "pair__document_set__course")
    return cases.select_related(*related).defer("pair__evidence", "pair__set_aside")


def get(user: User, case_id: UUID) -> Case:
    return get_object_or_404(with_pairs(access.cases(user)).defer(None), id=case_id)


def queue(
    user: User,
    *,
    status: str = Status.OPEN,
    course: UUID | None = None,
    teacher: UUID | None = None,
    assigned: str | None = None,
    min_days: int = 0,
) -> QuerySet[Case]:
    """Open cases come longest wait first; other lists, newest first."""
    rows = access.cases(user).filter(WITH_STATUS[status])
    if course:
        rows = rows.filter(pair__document_set__course=course)
    if teacher:
        taught = Membership.objects.filter(user=teacher, role=Membership.Role.TEACHER)
        rows = rows.filter(pair__document_set__course__in=taught.values("course"))
    if assigned:
        rows = rows.filter(assignee=user if assigned == Assigned.ME else None)
    if min_days:
        rows = rows.filter(older_than(min_days))
    is_waiting = status in (Status.OPEN, *Verdict)
    return with_pairs(rows).order_by("created_at" if is_waiting else "-created_at", "id")


def older_than(days: int) -> Q:
    return Q(created_at__lte=timezone.now() - timedelta(days=days))


def open_counts(user: User) -> dict[str, int]:
    rows = access.cases(user).filter(IS_OPEN)
    return rows.aggregate(
        open=Count("id"),
        unassigned=Count("id", filter=Q(assignee=None)),
        mine=Count("id", filter=Q(assignee=user)),
        waiting_long=Count("id", filter=older_than(LONG_WAIT_DAYS)),
    )


def viewer_of(user: User, case: Case) -> Viewer:
    return Viewer(user, case.pair.document_set, handles_case=user.handles_cases)


def names(user: User, case: Case) -> tuple[str, str]:
    viewer = viewer_of(user, case)
    return viewer.name(case.pair.a), viewer.name(case.pair.b)


def handlers() -> QuerySet[User]:
    return User.objects.filter(Q(is_reviewer=True) | Q(is_superuser=True), is_active=True).order_by(
        "username"
    )


def outcomes_for(case: Case) -> list[Case.Outcome]:
    is_dismissed = case.pair.verdict == Verdict.DISMISSED
    return [outcome for outcome in Case.Outcome if is_dismissed or outcome != Case.Outcome.WITHDRAWN]


def lock(case: Case) -> None:
    """Verdicts and erasure change a case under its set's lock, so take that, and read the case afresh."""
    case.pair.document_set.lock()
    case.refresh_from_db(fields=["assignee", "closed_at", "outcome", "outcome_note"])
    case.pair.refresh_from_db(fields=["verdict", "since_review"])


def require_open(case: Case) -> None:
    if case.closed_at:
        raise Refused(
            _("This case is already closed: %(outcome)s.") % {"outcome": case.get_outcome_display()}
        )


def require_evidence(case: Case) -> None:
    if case.evidence_is_erased:
        raise Refused(_("The evidence was erased, so nothing more may be written about this case."))


@transaction.atomic
def assign(user: User, case: Case, assignee_id: UUID | None) -> None:
    lock(case)
    require_open(case)
    if assignee_id and not handlers().filter(id=assignee_id).exists():
        raise Refused(_("A case can only be assigned to an active reviewer or administrator."))
    if assignee_id != case.assignee_id:
        case.assignee_id = assignee_id
        case.save(update_fields=["assignee"])
        audit.record(user, "case.assigned", case, user=str(assignee_id) if assignee_id else None)


@transaction.atomic
def comment(user: User, case: Case, text: str) -> Comment:
    lock(case)
    require_evidence(case)
    if not text.strip():
        raise Refused(_("The comment is empty."))
    audit.record(user, "case.commented", case)
    return Comment.objects.create(case=case, author=user, text=text.strip())


@transaction.atomic
def close(user: User, case: Case, outcome: str, note: str = "") -> None:
    lock(case)
    require_open(case)
    if outcome not in outcomes_for(case):
        raise Refused(_("A case can be closed as withdrawn only once the teacher has dismissed its pair."))
    if note:
        require_evidence(case)
    case.closed_at, case.outcome, case.outcome_note = timezone.now(), outcome, note
    case.save(update_fields=["closed_at", "outcome", "outcome_note"])
    audit.record(user, "case.closed", case, outcome=outcome)


@transaction.atomic
def reopen(user: User, case: Case) -> None:
    """The outcome's note moves to the discussion, so that the teacher no longer sees it."""
    lock(case)
    require_evidence(case)
    if not case.closed_at:
        return
    audit.record(user, "case.reopened", case)
    if case.outcome_note:
        text = _("The note on the earlier outcome was:") + f"\n\n{case.outcome_note}"
        Comment.objects.create(case=case, author=user, text=text)
    case.closed_at, case.outcome, case.outcome_note = None, "", ""
    if case.assignee not in handlers():
        case.assignee = None
    case.save(update_fields=["closed_at", "outcome", "outcome_note", "assignee"])
