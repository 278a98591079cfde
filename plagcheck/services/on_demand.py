"""Comparing any two submissions, such as those of a heat map's cell, without storing anything."""

from dataclasses import replace
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

import similarity
from plagcheck.errors import Refused
from plagcheck.models import DocumentSet, Pair, Submission, Text
from plagcheck.models.pairs import NOTHING_SHARED
from plagcheck.services import evidence, works
from plagcheck.services.overview import matrix
from plagcheck.services.viewing import Viewer

MAX_COMPARISONS = 900  # of one file with another, within one request


def between(document_set: DocumentSet, one_id: UUID, other_id: UUID) -> Pair:
    """The pair of two submissions of a set: the stored one, or else one that is not saved."""
    in_set = document_set.submissions.exclude(role=Submission.Role.HANDOUT)
    a, b = (get_object_or_404(in_set, id=row_id) for row_id in (one_id, other_id))
    if a.role == Submission.Role.SOURCE:
        a, b = b, a
    if a == b or a.role == Submission.Role.SOURCE:
        raise Http404
    unsaved = Pair(document_set=document_set, a=a, b=b)
    return stored(unsaved) or unsaved


def stored(pair: Pair) -> Pair | None:
    """The row for the same two submissions, in either order."""
    sides = pair.a_id, pair.b_id
    return pair.document_set.pairs.with_sides().filter(a__in=sides, b__in=sides).first()


def texts_remain(pair: Pair) -> bool:
    """Whether nothing that the pair points to was deleted since it was compared."""
    text_ids = set[int]().union(*evidence.text_ids(pair.finding))
    sides = Submission.objects.filter(id__in=(pair.a_id, pair.b_id))
    return sides.count() == 2 and Text.objects.filter(id__in=text_ids).count() == len(text_ids)


def is_needed(pair: Pair) -> bool:
    """Whether neither the latest scan nor a review has left evidence for the pair."""
    return not (pair.is_current or pair.verdict or pair.since_review)


def fill(viewer: Viewer, pair: Pair) -> Pair:
    """Give the pair its evidence, in memory only, where it has none."""
    if is_needed(pair):
        # Work in another course is compared only while the school shares it, which a scan decides.
        pair.finding = compare(pair) if viewer.may_see(pair.b) else replace(NOTHING_SHARED)
    return pair


def compare(pair: Pair) -> similarity.Pair:
    """Each of a's files with the closest of b's. The score is 0: two texts cannot tell what is rare."""
    document_set = pair.document_set
    ours, theirs = documents_of(pair.a), documents_of(pair.b)
    rivals = similarity.rivals(ours, theirs)
    if sum(map(len, rivals.values())) > MAX_COMPARISONS:
        raise Refused(_("These two have too many files to compare here. A scan lists what they share."))
    ignored = works.handouts(document_set)
    for holder_ids, text in document_set.common_passages.values_list("holder_ids", "text"):
        if {pair.a_id.hex, pair.b_id.hex} <= set(holder_ids):
            ignored.append(text)

    def of(one: similarity.Document, other: similarity.Document) -> similarity.Pair:
        found = similarity.compare(one.text, other.text, handouts=ignored, options=document_set.options)
        for passage in found.passages:
            passage.a.document, passage.b.document = one.name, other.name
        return replace(found, a=one.name, b=other.name)

    best = [
        max((of(one, other) for other in others), key=lambda found: (found.words, found.cosine))
        for one, others in rivals.items()
        if others
    ]
    best.sort(key=lambda found: found.words)  # so that the strongest is the last word on each file
    return replace(
        likeness(pair) or max(best, key=lambda found: found.cosine, default=NOTHING_SHARED),
        score=0,
        share_a=overall(ours, {found.a: found.share_a for found in best}),
        share_b=overall(theirs, {found.b: found.share_b for found in best}),
        words=sum({found.b: found.words for found in best}.values()),
        passages=[passage for found in best for passage in found.passages],
    )


def documents_of(submission: Submission) -> tuple[similarity.Document, ...]:
    loaded = works.load(submission.documents.filter(text__isnull=False), "submission")
    return loaded[submission.id.hex].documents if loaded else ()


def overall(documents: tuple[similarity.Document, ...], shares: dict[str, float]) -> float:
    covered = sum(len(document.text) * shares.get(document.name, 0) for document in documents)
    return round(covered / max(sum(len(document.text) for document in documents), 1), 4)


def likeness(pair: Pair) -> similarity.Pair | None:
    """The cosine and terms as the class's scan weighs words, which is what the heat map shows."""
    latest, keys = matrix.scanned(pair.document_set), (pair.a_id.hex, pair.b_id.hex)
    if not latest or not all(key in latest.keys for key in keys):
        return None
    terms = dict(latest.vectors.terms(*keys))
    cosine = latest.vectors.cosine(*keys)
    return replace(NOTHING_SHARED, cosine=cosine, terms=list(terms), term_weights=list(terms.values()))
