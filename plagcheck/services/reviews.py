"""A teacher's verdicts, and the passages that they set aside."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from plagcheck.errors import Refused
from plagcheck.models import Case, Pair, Review, User, Verdict
from plagcheck.services import audit, cases, on_demand, pair_facts
from plagcheck.services.viewing import Viewer

BATCH = 500  # rows in one query


def add(user: User, pair: Pair, verdict: Verdict, note: str = "", *, seen: str | None = None) -> Review:
    """`seen` is the fingerprint of the evidence that the verdict is about. The pair may be unsaved."""
    was_on_demand = on_demand.is_needed(pair)
    on_demand.fill(Viewer(user, pair.document_set), pair)  # slow, so before the lock
    with transaction.atomic():
        pair.document_set.lock()  # a scan may be publishing new evidence for this pair
        stored = on_demand.stored(pair) or pair
        if on_demand.is_needed(stored):
            if not (was_on_demand and stored.a_id == pair.a_id and on_demand.texts_remain(pair)):
                raise evidence_changed()
            stored.finding = pair.finding
            stored.save()
        if seen is not None and seen != pair_facts.fingerprint(stored):
            raise evidence_changed()
        return record(user, [stored], verdict, note)[0]


@transaction.atomic
def add_to_all(user: User, pairs: Iterable[Pair], verdict: Verdict, note: str = "") -> None:
    """One verdict on listed pairs of one set: on all of them, or on none."""
    given = list(pairs)
    if not given:
        return
    given[0].document_set.lock()
    stored = list(Pair.objects.in_bulk({pair.id for pair in given}).values())
    if any(map(on_demand.is_needed, stored)):
        raise evidence_changed()
    for start in range(0, len(stored), BATCH):
        record(user, stored[start : start + BATCH], verdict, note)


def history(viewer: Viewer, pair: Pair) -> list[tuple[Review, str]]:
    """The pair's reviews, oldest first, each with its note as the viewer may read it."""
    rows = Review.objects.filter(pair=pair.id).select_related("author").defer("evidence")
    return [(review, viewer.note(review.note, pair)) for review in rows]


def evidence_changed() -> Refused:
    return Refused(_("The evidence changed while you were reading it, so nothing was saved. Look again."))


def record(user: User, pairs: list[Pair], verdict: Verdict, note: str) -> list[Review]:
    """Call with the set locked, and with pairs that were read since."""
    if any(pair.since_review == Pair.Since.ERASED for pair in pairs):
        raise Refused(_("The evidence for this pair was erased, so its verdict can no longer change."))
    update_cases(user, pairs, verdict)
    rows = Pair.objects.filter(id__in=[pair.id for pair in pairs])
    rows.update(verdict=verdict)
    rows.exclude(since_review=Pair.Since.GONE).update(since_review="")
    for pair in pairs:
        audit.record(user, "pair.reviewed", pair, verdict=verdict)
    return Review.objects.bulk_create(
        Review(pair=pair, author=user, verdict=verdict, note=note, evidence=pair.evidence) for pair in pairs
    )


def barred_verdicts(case: Case | None) -> set[Verdict]:
    """Those that would overrule the reviewers, or wait for an answer that is already given."""
    if case and case.outcome == Case.Outcome.UPHELD:
        return {Verdict.DISMISSED, Verdict.ESCALATED}
    return {Verdict.ESCALATED} if case and case.outcome == Case.Outcome.NOT_UPHELD else set()


def update_cases(user: User, pairs: list[Pair], verdict: Verdict) -> None:
    """Confirming or escalating opens a case, or a withdrawn one again. Only reviewers close one."""
    opened = {case.pair_id: case for case in Case.objects.filter(pair__in=pairs)}
    if any(verdict in barred_verdicts(case) for case in opened.values()):
        raise case_is_closed()
    if verdict == Verdict.DISMISSED:
        return
    Case.objects.bulk_create(Case(pair=pair) for pair in pairs if pair.id not in opened)
    for case in opened.values():
        if case.outcome == Case.Outcome.WITHDRAWN:
            cases.reopen(user, case)


def case_is_closed() -> Refused:
    return Refused(_("The reviewers have closed this case, and their outcome stands. Ask one to reopen it."))


@transaction.atomic
def set_aside(user: User, pair: Pair, passage_key: str, wanted: bool) -> None:
    """Leave a passage out of the pair's words, shares and reports, or bring it back."""
    pair.document_set.lock()
    pair.refresh_from_db()
    if barred_verdicts(Case.objects.filter(pair=pair).first()):
        raise case_is_closed()
    passages = [] if on_demand.is_needed(pair) else pair.finding.passages
    passage = next((p for p in passages if not p.excluded and pair_facts.key(p) == passage_key), None)
    if not passage:
        raise evidence_changed()
    if wanted == pair_facts.is_set_aside(pair, passage):
        return
    others = [earlier for earlier in pair.set_aside if not pair_facts.lies_in(passage, earlier)]
    pair.set_aside = [*others, pair_facts.places(passage)] if wanted else others
    pair.save(update_fields=["set_aside"])
    audit.record(user, "passage.set_aside" if wanted else "passage.restored", pair, passage=passage_key)
