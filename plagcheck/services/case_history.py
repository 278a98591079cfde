"""All that was said and done about one case, in order."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from plagcheck.models import AuditEvent, Case, User, Verdict
from plagcheck.services import cases


@dataclass(frozen=True)
class Entry:
    at: datetime
    kind: str  # verdict, comment, assigned, closed or reopened
    author: str
    summary: str
    text: str = ""


def of(user: User, case: Case) -> list[Entry]:
    viewer, pair = cases.viewer_of(user, case), case.pair
    verdicts = {
        Verdict.CONFIRMED: _("confirmed the pair"),
        Verdict.ESCALATED: _("escalated the pair"),
        Verdict.DISMISSED: _("dismissed the pair"),
    }
    entries = [
        Entry(r.created_at, "verdict", str(r.author), verdicts[Verdict(r.verdict)], viewer.note(r.note, pair))
        for r in pair.reviews.select_related("author").defer("evidence")
    ]
    entries += [
        Entry(
            c.created_at, "comment", str(c.author), _("commented"), viewer.note(c.text, pair) or _("Erased.")
        )
        for c in case.comments.select_related("author")
    ]
    return sorted([*entries, *steps(case)], key=lambda entry: entry.at)


def steps(case: Case) -> list[Entry]:
    actions = ("case.assigned", "case.closed", "case.reopened")
    events = AuditEvent.objects.filter(subject_id=str(case.id), action__in=actions).select_related("actor")
    assignees = User.objects.filter(id__in=[e.details["user"] for e in events if e.details.get("user")])
    names = {str(user.id): str(user) for user in assignees}
    return [
        Entry(e.created_at, e.action.removeprefix("case."), str(e.actor), summary(e, names)) for e in events
    ]


def summary(event: AuditEvent, names: dict[str, str]) -> str:
    if event.action == "case.closed":
        return _("closed the case: %(outcome)s") % {"outcome": Case.Outcome(event.details["outcome"]).label}
    if event.action == "case.reopened":
        return _("reopened the case")
    if name := names.get(event.details["user"]):
        return _("assigned the case to %(name)s") % {"name": name}
    return _("unassigned the case")
