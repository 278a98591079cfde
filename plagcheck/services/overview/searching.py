"""The sentences in a set or course that are closest to what a teacher pastes."""

import math
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

import similarity
from plagcheck.models import Document, Submission, Text
from plagcheck.services.overview import names
from plagcheck.services.viewing import Viewer

LONGEST_QUERY = 1000  # characters
MOST_HITS = 100
BATCH = 2000  # texts indexed at once
KEPT_BATCHES = 6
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
    documents = documents.filter(text__isnull=False)
    text_ids = tuple(documents.order_by("text").values_list("text", flat=True))
    limit = min(limit, MOST_HITS)
    if document_set.hides_names or documents.filter(document_set__hides_names=True).exists():
        # Masking every text would be slow, so only those with the closest sentences are.
        shortlist = closest(query, document_set.course_id, text_ids, 2 * MOST_HITS)
        sources = load(shortlist)
        texts = {key: viewer.text(text.content, owner(text)) for key, text in sources.items()}
        hits = similarity.search(query, texts, limit)
    else:
        hits = closest(query, document_set.course_id, text_ids, limit)
        sources = load(hits)
        texts = {key: text.content for key, text in sources.items()}
    return [describe(viewer, hit, sources[hit.name], texts[hit.name]) for hit in hits if hit.name in sources]


def closest(query: str, course_id: UUID, text_ids: tuple[int, ...], limit: int) -> list[similarity.Hit]:
    batches = math.ceil(len(text_ids) / BATCH)
    hits = [
        hit
        for first in range(batches)  # dealt out like cards, so that a word is as rare in each batch
        for hit in sentences(course_id, text_ids[first::batches]).search(query, limit)
    ]
    return sorted(hits, key=lambda hit: -hit.score)[:limit]


@lru_cache(maxsize=KEPT_BATCHES)
def sentences(_course_id: UUID, text_ids: tuple[int, ...]) -> similarity.Sentences:
    """A text never changes, so its index holds until a file is added or removed."""
    rows = Text.objects.filter(id__in=text_ids)
    return similarity.Sentences({str(key): content for key, content in rows.values_list("id", "content")})


def load(hits: list[similarity.Hit]) -> dict[str, Text]:
    rows = Text.objects.filter(id__in={int(hit.name) for hit in hits})
    return {str(text.pk): text for text in rows.select_related("document__submission__document_set")}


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
