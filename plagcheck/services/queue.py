"""The queue that a teacher works through: a set's listed pairs, with connected pairs as one group.

Groups depend on the thresholds, so they are not stored. They are worked out from a few plain values
for each listed pair, and only the pairs that a page shows are loaded in full.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import Case, F, TextField, Value, When
from django.db.models.functions import Cast, Replace

from plagcheck.models import DocumentSet, Pair, Verdict
from similarity.grouping import Forest

UNDECIDED = "undecided"


class Link(NamedTuple):
    """A listed pair. The ids are in hex, since making UUIDs of them would take most of the time."""

    id: str
    a: str
    b: str
    score: float
    words: int
    state: str  # UNDECIDED or a Verdict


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


def in_hex(field: str) -> Replace:
    return Replace(Cast(field, TextField()), Value("-"), output_field=TextField())


def links_of(document_set: DocumentSet) -> list[Link]:
    reopened = When(verdict=Verdict.DISMISSED, since_review=Pair.Since.GREW, then=Value(UNDECIDED))
    state = Case(When(verdict="", then=Value(UNDECIDED)), reopened, default=F("verdict"))
    listed = document_set.pairs.listed(document_set.options)
    rows = listed.values_list(in_hex("id"), in_hex("a"), in_hex("b"), "score", "words", state)
    return list(map(Link._make, rows))


def connect(links: list[Link]) -> list[Group]:
    """The groups, in the order of their first links."""
    forest = Forest((link.a, link.b) for link in links)
    groups: dict[str, Group] = {}
    for link in links:
        members = forest.members(link.a)
        if members[0] not in groups:
            groups[members[0]] = Group([], members)
        groups[members[0]].links.append(link)
    return list(groups.values())


def groups(document_set: DocumentSet) -> list[Group]:
    """Strongest first."""
    return connect(links_of(document_set))


def group_of(pair: Pair) -> Group | None:
    """None for a pair that is not listed."""
    wanted = pair.id.hex
    return next((g for g in groups(pair.document_set) if any(link.id == wanted for link in g.links)), None)


def next_undecided(pair: Pair) -> Pair | None:
    """The next pair in the queue that awaits a verdict, going round to the start; never this one."""
    links = [link for group in groups(pair.document_set) for link in group.links]
    wanted = pair.id.hex
    place = next((number for number, link in enumerate(links) if link.id == wanted), 0)
    waiting = (link for link in links[place:] + links[:place] if link.state == UNDECIDED)
    following = next((link for link in waiting if link.id != wanted), None)
    return Pair.objects.filter(id=following.id).first() if following else None


def load(links: Iterable[Link]) -> dict[str, Pair]:
    """These pairs by the ids of their links, without their passages."""
    rows = Pair.objects.with_sides().select_related("case").defer("evidence", "set_aside")
    return {pair.id.hex: pair for pair in rows.filter(id__in=[link.id for link in links])}
