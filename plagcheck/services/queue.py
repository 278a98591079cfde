"""The queue that a teacher works through: a set's listed pairs, with connected pairs as one group.

Groups depend on the thresholds, so they are not stored. They are worked out from a few plain values
for each listed pair, and only the pairs that a page shows are loaded in full.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import BooleanField, Case, ExpressionWrapper, F, Q, QuerySet, Value, When

from plagcheck.models import DocumentSet, Pair, Submission, Verdict
from plagcheck.models.pairs import PairQuerySet, passes
from plagcheck.services.querying import in_hex
from similarity.grouping import Forest

UNDECIDED = "undecided"


class Link(NamedTuple):
    """A listed pair. The ids are in hex."""

    id: str
    a: str
    b: str
    score: float
    words: int
    state: str  # UNDECIDED or a Verdict
    is_within_set: bool  # b is a classmate's work, not a source or another set's
    stands_alone: bool  # dismissed and no longer flagged, so no ground for a group


@dataclass(frozen=True)
class Group:
    """Submissions that listed pairs connect. Most groups are a single pair."""

    links: list[Link]  # strongest first
    members: list[str]  # the closest stand next to each other

    @property
    def id(self) -> UUID:
        """A group is found by any of its pairs, so this outlasts changes to it."""
        return UUID(self.links[0].id)

    @cached_property
    def undecided(self) -> list[Link]:
        return [link for link in self.links if link.state == UNDECIDED]

    @property
    def fingerprint(self) -> str:
        """Changes when a pair joins or leaves the group, or gets a verdict."""
        return hashlib.sha256(repr(sorted((link.id, link.state) for link in self.links)).encode()).hexdigest()


def as_column(condition: Q) -> ExpressionWrapper[Q]:
    return ExpressionWrapper(condition, BooleanField())


def links_of(document_set: DocumentSet) -> list[Link]:
    reopened = When(verdict=Verdict.DISMISSED, since_review=Pair.Since.GREW, then=Value(UNDECIDED))
    state = Case(When(verdict="", then=Value(UNDECIDED)), reopened, default=F("verdict"))
    within = Q(b__document_set=document_set, b__role=Submission.Role.SUBMISSION)
    alone = Q(verdict=Verdict.DISMISSED) & ~passes(document_set.options)
    listed = document_set.pairs.listed(document_set.options)
    rows = listed.values_list(
        in_hex("id"), in_hex("a"), in_hex("b"), "score", "words", state, as_column(within), as_column(alone)
    )
    return list(map(Link._make, rows))


def connect(links: list[Link]) -> list[Group]:
    """The groups, in the order of their first links."""
    forest = Forest((link.a, link.b) for link in links if not link.stands_alone)
    groups: dict[str, Group] = {}
    for link in links:
        members = [link.a, link.b] if link.stands_alone else forest.members(link.a)
        key = link.id if link.stands_alone else members[0]
        if key not in groups:
            groups[key] = Group([], members)
        groups[key].links.append(link)
    return list(groups.values())


def groups(document_set: DocumentSet) -> list[Group]:
    """Strongest first."""
    return connect(links_of(document_set))


class Place(NamedTuple):
    """Where a pair stands in its set's queue."""

    group: Group | None  # none for a pair that is not listed
    waiting: int  # pairs in the whole queue that await a verdict
    following: UUID | None  # the next of those, going round to the start; never this pair


def place_of(pair: Pair) -> Place:
    every, wanted = groups(pair.document_set), pair.id.hex
    links = [(link, group) for group in every for link in group.links]
    found = (number for number, (link, _group) in enumerate(links) if link.id == wanted)
    place = next(found, None)
    waiting = [
        link.id for link, _group in links[place or 0 :] + links[: place or 0] if link.state == UNDECIDED
    ]
    following = next((UUID(key) for key in waiting if key != wanted), None)
    return Place(None if place is None else links[place][1], len(waiting), following)


def without_passages(pairs: PairQuerySet) -> QuerySet[Pair]:
    """Only a pair with passages set aside needs its evidence to be summed up: it is `needed_evidence`."""
    needed = Case(When(~Q(set_aside=[]), then="evidence"))
    return pairs.with_sides().select_related("case").defer("evidence").annotate(needed_evidence=needed)


def load(links: Iterable[Link]) -> dict[str, Pair]:
    """These pairs in the same order, by the ids of their links."""
    ids = [link.id for link in links]
    found = {pair.id.hex: pair for pair in without_passages(Pair.objects.all().filter(id__in=ids))}
    return {key: found[key] for key in ids if key in found}
