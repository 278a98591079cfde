"""A set's report in a few numbers."""

from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.db.models import Count, F, IntegerField
from django.db.models.functions import Cast, Floor

from plagcheck.models import DocumentSet, Submission
from plagcheck.services import works
from plagcheck.services.overview import attention
from plagcheck.services.queue import Group

BINS = 20


@dataclass(frozen=True)
class Summary:
    submissions: int
    need_a_look: int  # submissions of this set in a pair that awaits a verdict
    not_checked: int
    with_warnings: int
    pairs: int
    decided: int
    groups: int  # of three or more
    largest_group: int
    next_pair: UUID | None
    histogram: list[int]  # submissions by their highest score, in equal steps from 0 to 1
    score_threshold: float
    cosine_threshold: float


@lru_cache(maxsize=64)
def _histogram(document_set: DocumentSet, _scan_id: UUID | None, _standings: int) -> tuple[int, ...]:
    """Until the next scan, standings can only go."""
    # The small addend keeps a score such as 0.35, which floats hold as a little less, in its own step.
    step = Cast(Floor(F("highest_score") * BINS + 1e-6), IntegerField())
    histogram = [0] * BINS
    for number, count in document_set.standings.values_list(step).annotate(count=Count("*")):
        histogram[min(number, BINS - 1)] += count
    return tuple(histogram)


def summarise(document_set: DocumentSet, groups: list[Group]) -> Summary:
    histogram = list(_histogram(document_set, document_set.scan_id, document_set.standings.count()))
    waiting = [link for group in groups for link in group.undecided]
    pairs = sum(len(group.links) for group in groups)
    sizes = [len(group.members) for group in groups if len(group.members) > 2]
    return Summary(
        submissions=sum(histogram),
        need_a_look=len({link.a for link in waiting} | {link.b for link in waiting if link.is_within_set}),
        not_checked=attention.not_checked_rows(document_set).count(),
        with_warnings=document_set.standings.filter(has_warnings=True).count(),
        pairs=pairs,
        decided=pairs - len(waiting),
        groups=len(sizes),
        largest_group=max(sizes, default=0),
        next_pair=UUID(waiting[0].id) if waiting else None,
        histogram=histogram,
        score_threshold=document_set.score_threshold,
        cosine_threshold=document_set.cosine_threshold,
    )


def stood_alone(document_set: DocumentSet, figures: Summary) -> bool:
    """Whether the only submission had nothing to be compared with, so that no flag means nothing."""
    if figures.submissions != 1 or figures.pairs or (document_set.scan and document_set.scan.archive_count):
        return False
    return not works.few(document_set, Submission.Role.SOURCE).exists()
