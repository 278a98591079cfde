"""Storing a scan's report. It all happens in one transaction, so readers see the old report or the new."""

import math
from collections import defaultdict
from dataclasses import asdict
from uuid import UUID, uuid5

import similarity
from plagcheck.models import (
    Authorship,
    Change,
    CommonPassage,
    DocumentSet,
    Pair,
    Review,
    Scan,
    Standing,
    Submission,
    Text,
)
from plagcheck.services import evidence, notifications
from plagcheck.services.inserting import insert
from plagcheck.services.querying import in_hex

STANDING_FIELDS = ["words", "highest_score", "has_warnings", "warnings"]
SCANNED_FIELDS = [*Pair.FINDING_FIELDS, "is_current", "was_ever_flagged", "own_work", "since_review"]


def publish(document_set: DocumentSet, scan: Scan, report: similarity.Report) -> None:
    """Call with the set locked."""
    is_first = document_set.scan_id is None
    document_set.scans.update(vectors_stored_as="", index_stored_as="")
    scan.save()
    document_set.scan = scan
    document_set.save(update_fields=["scan"])
    update_standings(document_set, report.submissions)
    replace_common_passages(document_set, report.common_passages)
    newly_flagged = update_pairs(document_set, scan, report)
    if newly_flagged and not is_first:
        notifications.announce(document_set, newly_flagged)


def update_standings(document_set: DocumentSet, submissions: list[similarity.Submission]) -> None:
    cautions: defaultdict[str, list[dict[str, str]]] = defaultdict(list)
    cautioned = document_set.documents.filter(text__isnull=False).exclude(text__cautions=[])
    for submission_id, text_id, found in cautioned.values_list("submission_id", "text_id", "text__cautions"):
        cautions[submission_id.hex] += [caution | {"document": str(text_id)} for caution in found]
    # A late essay barely moves the others, so only the rows that differ are written.
    rows = document_set.standings.values_list(in_hex("pk"), "words", "highest_score")
    warned = dict(document_set.standings.filter(has_warnings=True).values_list(in_hex("pk"), "warnings"))
    stored = {key: [words, score, key in warned, warned.get(key, [])] for key, words, score in rows}
    new: list[Standing] = []
    changed: list[Standing] = []
    for submission in submissions:
        warnings = [*map(asdict, submission.warnings), *cautions.get(submission.name, ())]
        highest_score = (
            math.floor(round(submission.highest_score * 1000, 6)) / 1000
        )  # never up to a threshold
        values = [submission.words, highest_score, bool(warnings), warnings]
        if (before := stored.pop(submission.name, None)) != values:
            fields = dict(zip(STANDING_FIELDS, values, strict=True))
            standing = Standing(pk=UUID(submission.name), document_set_id=document_set.id, **fields)
            (changed if before else new).append(standing)
    insert(new)
    Standing.objects.bulk_create(
        changed, update_conflicts=True, update_fields=STANDING_FIELDS, unique_fields=["pk"]
    )
    for key in stored:
        Standing.objects.filter(pk=UUID(key)).delete()


def replace_common_passages(document_set: DocumentSet, passages: list[similarity.CommonPassage]) -> None:
    document_set.common_passages.all().delete()
    CommonPassage.objects.bulk_create(
        CommonPassage(
            id=uuid5(document_set.id, passage.text),  # lasts through the scan that each ruling starts
            document_set=document_set,
            text=passage.text,
            holder_ids=passage.submissions,
            holder_count=len(passage.submissions),
        )
        for passage in {passage.text: passage for passage in passages}.values()
    )


def update_pairs(document_set: DocumentSet, scan: Scan, report: similarity.Report) -> int:
    """Bring the set's pairs up to date, and count those flagged for the first time."""
    options = document_set.options
    stored = {frozenset((pair.a_id, pair.b_id)): pair for pair in document_set.pairs.all()}
    latest_reviews = {r.pair_id: r for r in Review.objects.filter(pair__document_set=document_set)}
    own_work = {(finding.a, finding.b): certainty(finding) for finding in report.own_work}
    touched, changes, newly_flagged = [], [], 0

    for finding in still_stored([*report.pairs, *report.unflagged, *report.own_work], report):
        a, b = UUID(finding.a), UUID(finding.b)
        pair = stored.pop(frozenset((a, b)), None) or Pair(document_set_id=document_set.id, a_id=a, b_id=b)
        before = pair.finding if pair.is_flagged(options) else None
        pair.is_current, pair.own_work = True, own_work.get((finding.a, finding.b), "")
        pair.finding = oriented = finding if pair.a_id == a else evidence.swapped(finding)
        if review := latest_reviews.get(pair.id):
            pair.since_review = evidence.change(review.finding, oriented)
        if kind := change_kind(before, oriented if pair.is_flagged(options) else None):
            changes.append(Change(scan=scan, pair=pair, kind=kind))
        if pair.is_flagged(options) and not pair.was_ever_flagged:
            pair.was_ever_flagged = True
            newly_flagged += 1
        touched.append(pair)

    for pair in (pair for pair in stored.values() if pair.is_current):
        if pair.is_flagged(options):
            changes.append(Change(scan=scan, pair=pair, kind=Change.Kind.DROPPED))
        pair.is_current = False
        if review := latest_reviews.get(pair.id):
            evidence.restore_reviewed(pair, review)
        touched.append(pair)

    Pair.objects.bulk_create(
        touched, update_conflicts=True, update_fields=SCANNED_FIELDS, unique_fields=["id"]
    )
    Change.objects.bulk_create(changes)
    return newly_flagged


def change_kind(before: similarity.Pair | None, after: similarity.Pair | None) -> Change.Kind | None:
    """Each finding is None where the pair is not flagged."""
    if before and after:
        return Change.Kind.CHANGED if evidence.change(before, after) else None
    return Change.Kind.DROPPED if before else Change.Kind.ADDED if after else None


def still_stored(found: list[similarity.Pair], report: similarity.Report) -> list[similarity.Pair]:
    """Without matches in other sets that were deleted there while this scan ran."""
    own = {submission.name for submission in report.submissions}
    outside = [finding for finding in found if finding.b not in own]
    submissions = Submission.objects.only("id").in_bulk({UUID(finding.b) for finding in outside})
    texts = Text.objects.only("id").in_bulk({i for finding in outside for i in evidence.text_ids(finding)[1]})
    return [
        finding
        for finding in found
        if finding.b in own
        or (UUID(finding.b) in submissions and evidence.text_ids(finding)[1] <= texts.keys())
    ]


def certainty(finding: similarity.Pair) -> Pair.OwnWork:
    firm = Authorship.objects.filter(is_provisional=False)
    shared = firm.filter(
        submission=UUID(finding.a), student__in=firm.filter(submission=UUID(finding.b)).values("student")
    )
    return Pair.OwnWork.CERTAIN if shared.exists() else Pair.OwnWork.PROBABLE
