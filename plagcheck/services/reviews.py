"""A teacher's verdicts."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from plagcheck.errors import Refused
from plagcheck.models import Case, Pair, Review, User, Verdict
from plagcheck.services import audit


@transaction.atomic
def add(user: User, pair: Pair, verdict: Verdict, note: str = "") -> Review:
    pair.document_set.lock()  # a scan may be publishing new evidence for this pair
    pair.refresh_from_db(fields=["evidence", "since_review"])
    if pair.since_review == Pair.Since.ERASED:
        raise Refused(_("The evidence for this pair was erased, so its verdict can no longer change."))
    review = Review.objects.create(pair=pair, author=user, verdict=verdict, note=note, evidence=pair.evidence)
    pair.verdict = verdict
    if pair.since_review != Pair.Since.GONE:
        pair.since_review = ""
    pair.save(update_fields=["verdict", "since_review"])
    update_case(pair)
    audit.record(user, "pair.reviewed", pair, verdict=verdict)
    return review


@transaction.atomic
def add_to_all(user: User, pairs: Iterable[Pair], verdict: Verdict, note: str = "") -> None:
    for pair in pairs:
        add(user, pair, verdict, note)


def update_case(pair: Pair) -> None:
    """Confirming or escalating opens a case, or opens it again. Dismissing withdraws an open one."""
    if pair.verdict == Verdict.DISMISSED:
        still_open = Case.objects.filter(pair=pair, closed_at=None)
        still_open.update(closed_at=timezone.now(), outcome=Case.Outcome.WITHDRAWN)
    else:
        Case.objects.update_or_create(pair=pair, defaults={"closed_at": None, "outcome": ""})
