"""The sentences in a set or course that are closest to what a teacher pastes."""

import math
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

import similarity
from plagcheck.models import Document, Submission, Text
from plagcheck.services import works
from plagcheck.services.overview import names
from plagcheck.services.viewing import Viewer

LONGEST_QUERY = 1000  # characters
MOST_HITS = 100
BATCH = 2000  # texts in memory at once
CONTEXT = 160  # characters on each side of a sentence


class Scope(TextChoices):
    SET = "set", _("This set")
    COURSE = "course", _("The whole course")


@dataclass(frozen=True)
class Piece:
    text: str
    is_query_word: bool


@dataclass(frozen=True)
class Found:
    submission: names.Author
    role: Submission.Role
    file: str
    document_id: UUID
    text_id: int
    start: int
    end: int
    score: float
    before: str
    sentence: list[Piece]
    after: str


def search(viewer: Viewer, query: str, scope: str = Scope.SET, limit: int = 25) -> list[Found]:
    """Hidden names are masked before the search, so that looking for one does not point to its owner."""
    document_set = viewer.document_set
    documents = document_set.documents.all()
    if scope == Scope.COURSE:
        documents = Document.objects.filter(document_set__course=document_set.course_id)
    documents = works.readable(documents, *Submission.Role)
    text_ids = list(
        Text.objects.filter(id__in=documents.values("text")).order_by("id").values_list("id", flat=True)
    )
    is_blind = document_set.hides_names or documents.filter(document_set__hides_names=True).exists()
    if is_blind or len(text_ids) > BATCH:
        text_ids = shortlist(query, text_ids)
        texts = {key: viewer.text(text.content, owner(text)) for key, text in load(text_ids).items()}
    else:
        texts = contents(text_ids)
    hits = similarity.search(query, texts, min(limit, MOST_HITS))
    sources = load([int(hit.name) for hit in hits])
    return [describe(viewer, hit, sources[hit.name], texts[hit.name]) for hit in hits if hit.name in sources]


def shortlist(query: str, text_ids: list[int]) -> list[int]:
    """The texts with the closest sentences. Masking all of them would be slow, and holding all too large."""
    if len(text_ids) <= MOST_HITS:
        return text_ids
    batches = math.ceil(len(text_ids) / BATCH)
    hits = [
        hit
        for first in range(batches)  # dealt out like cards, so that a word is as rare in each batch
        for hit in similarity.search(query, contents(text_ids[first::batches]), 2 * MOST_HITS)
    ]
    hits.sort(key=lambda hit: -hit.score)
    return list({int(hit.name) for hit in hits[: 2 * MOST_HITS]})


def rows(text_ids: list[int]) -> QuerySet[Text]:
    return Text.objects.filter(id__in=text_ids)


def contents(text_ids: list[int]) -> dict[str, str]:
    return {str(text_id): content for text_id, content in rows(text_ids).values_list("id", "content")}


def load(text_ids: list[int]) -> dict[str, Text]:
    return {
        str(text.pk): text for text in rows(text_ids).select_related("document__submission__document_set")
    }


def owner(text: Text) -> Submission:
    assert text.document.submission  # only texts that have one are searched
    return text.document.submission


def describe(viewer: Viewer, hit: similarity.Hit, source: Text, text: str) -> Found:
    marks = [(start - hit.start, end - hit.start, True) for start, end in hit.matches]
    before, after = text[max(0, hit.start - CONTEXT) : hit.start], text[hit.end : hit.end + CONTEXT]
    if hit.start > CONTEXT:
        before = "…" + (before.partition(" ")[2] or before)
    if hit.end + CONTEXT < len(text):
        after = (after.rpartition(" ")[0] or after) + "…"
    return Found(
        submission=names.author(viewer, owner(source)),
        role=Submission.Role(owner(source).role),
        file=viewer.file_name(source.document),
        document_id=source.document_id,
        text_id=source.pk,
        start=hit.start,
        end=hit.end,
        score=hit.score,
        before=before,
        sentence=[
            Piece(piece, bool(on)) for piece, on in similarity.segments(text[hit.start : hit.end], marks)
        ],
        after=after,
    )
