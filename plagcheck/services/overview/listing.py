"""The queue as a teacher chooses to see it: filtered, sorted, and with names."""

from collections import Counter
from dataclasses import dataclass, replace
from uuid import UUID

from django.db.models import TextChoices
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from plagcheck.models import Case, Pair, Submission, Text, Verdict
from plagcheck.services import pair_facts, queue
from plagcheck.services.overview import names
from plagcheck.services.paging import Described
from plagcheck.services.queue import Group, Link
from plagcheck.services.viewing import Viewer, folded

PREVIEWED_PAIRS = 5
PREVIEWED_MEMBERS = 4
MOST_NAMED = 60  # members, where a group is shown by itself
EXCERPT = 320  # characters


class Order(TextChoices):
    UNDECIDED = "undecided", _("To review first")
    SCORE = "score", _("Highest score")
    WORDS = "words", _("Most shared words")
    SIZE = "size", _("Largest group")
    NAME = "name", _("Name")


class State(TextChoices):
    UNDECIDED = queue.UNDECIDED, _("To review")
    CONFIRMED = Verdict.CONFIRMED.value, Verdict.CONFIRMED.label
    ESCALATED = Verdict.ESCALATED.value, Verdict.ESCALATED.label
    DISMISSED = Verdict.DISMISSED.value, Verdict.DISMISSED.label


@dataclass(frozen=True)
class PairSummary:
    id: UUID
    a: names.Author
    b: names.Author
    score: float | None  # none for a pair that only the teacher picked out
    cosine: float
    words: int
    share_a: float
    share_b: float | None
    has_passages_set_aside: bool  # they are left out of the words and shares
    flagged: bool
    flagged_by_cosine_alone: bool
    state: State
    verdict: Verdict | None
    since_review: Pair.Since | None
    outcome: Case.Outcome | None
    own_work: Pair.OwnWork | None
    b_is_source: bool
    b_reads_first: bool  # pages name classmates in alphabetical order

    @property
    def as_read(self) -> "PairSummary":
        if not self.b_reads_first:
            return self
        return replace(self, a=self.b, b=self.a, share_a=self.share_b or 0, share_b=self.share_a)


@dataclass(frozen=True)
class Tally:
    state: State
    count: int


@dataclass(frozen=True)
class GroupSummary:
    id: UUID
    size: int
    members: list[names.Author]  # the first few
    score: float
    pair_count: int
    tallies: list[Tally]
    pairs: list[PairSummary]  # the first few of those asked for
    fingerprint: str  # send it with a verdict on the whole group

    @property
    def other_members(self) -> int:
        return self.size - len(self.members)

    @property
    def undecided_count(self) -> int:
        return sum(tally.count for tally in self.tallies if tally.state == State.UNDECIDED)

    @property
    def decided_count(self) -> int:
        return self.pair_count - self.undecided_count


def summarise_pair(viewer: Viewer, pair: Pair) -> PairSummary:
    options = viewer.document_set.options
    case = getattr(pair, "case", None)
    pair.evidence = getattr(pair, "needed_evidence", None) or {}
    counted = pair_facts.counted(pair) if pair.evidence else pair
    return PairSummary(
        id=pair.id,
        a=names.author(viewer, pair.a),
        b=names.author(viewer, pair.b),
        score=pair.score if pair_facts.is_scored(pair) else None,
        cosine=pair.cosine,
        words=counted.words,
        share_a=counted.share_a,
        share_b=counted.share_b if viewer.may_see(pair.b) else None,
        has_passages_set_aside=counted.words < pair.words,
        flagged=pair.is_flagged(options),
        flagged_by_cosine_alone=pair.is_flagged(options) and pair.score < options.score_threshold,
        state=State.UNDECIDED if pair.is_undecided else State(pair.verdict),
        verdict=Verdict(pair.verdict) if pair.verdict else None,
        since_review=Pair.Since(pair.since_review) if pair.since_review else None,
        outcome=Case.Outcome(case.outcome) if case and case.outcome else None,
        own_work=Pair.OwnWork(pair.own_work) if pair.own_work else None,
        b_is_source=pair.b.role == Submission.Role.SOURCE and viewer.may_see(pair.b),
        b_reads_first=viewer.reads_b_first(pair),
    )


def tallies(links: list[Link]) -> list[Tally]:
    counts = Counter(link.state for link in links)
    return [Tally(state, counts[state]) for state in State if counts[state]]


def pairs(viewer: Viewer, links: list[Link]) -> Described[PairSummary]:
    return Described(links, lambda some: [summarise_pair(viewer, p) for p in queue.load(some).values()])


def own_work(viewer: Viewer) -> Described[PairSummary]:
    rows = queue.without_passages(viewer.document_set.pairs.listed_apart(viewer.document_set.options))
    return Described.each(rows, lambda pair: summarise_pair(viewer, pair))


def groups(
    viewer: Viewer, every: list[Group], *, state: str = "", name: str = "", order: str = Order.UNDECIDED
) -> Described[GroupSummary]:
    """The groups that have a pair in this state and with this name, each showing such pairs."""
    shown = names.in_queue(viewer) if name or order == Order.NAME else {}
    chosen = [(group, group.links) for group in every]
    if state or name:
        named = names.matching(name, shown)

        def is_wanted(link: Link) -> bool:
            return state in ("", link.state) and (not name or link.a in named or link.b in named)

        chosen = [(group, links) for group in every if (links := list(filter(is_wanted, group.links)))]

    def first_name(group: Group) -> str:
        return min((folded(shown[key]) for key in group.members if key in shown), default="")

    # Sorting is stable, so ties stay strongest first.
    match order:
        case Order.UNDECIDED:
            chosen.sort(key=lambda choice: not choice[0].undecided)
        case Order.WORDS:
            chosen.sort(key=lambda choice: -max(link.words for link in choice[1]))
        case Order.SIZE:
            chosen.sort(key=lambda choice: -len(choice[0].members))
        case Order.NAME:
            chosen.sort(key=lambda choice: first_name(choice[0]))
    return Described(chosen, lambda some: summarise_groups(viewer, some))


def summarise_groups(
    viewer: Viewer, chosen: list[tuple[Group, list[Link]]], named: int = PREVIEWED_MEMBERS
) -> list[GroupSummary]:
    previews = [
        sorted(links, key=lambda link: link.state != queue.UNDECIDED)[:PREVIEWED_PAIRS]
        for _group, links in chosen
    ]
    loaded = queue.load(link for links in previews for link in links)
    authors = names.authors(viewer, (key for g, _links in chosen for key in g.members[:named]))
    return [
        GroupSummary(
            id=group.id,
            size=len(group.members),
            members=names.in_order(filter(None, map(authors.get, group.members[:named]))),
            score=group.links[0].score,
            pair_count=len(group.links),
            tallies=tallies(group.links),
            pairs=[summarise_pair(viewer, loaded[link.id]) for link in links if link.id in loaded],
            fingerprint=group.fingerprint,
        )
        for (group, _links), links in zip(chosen, previews, strict=True)
    ]


def summarise_group(viewer: Viewer, group: Group) -> GroupSummary:
    return summarise_groups(viewer, [(group, group.links)], MOST_NAMED)[0]


def excerpt(viewer: Viewer, group: Group) -> str:
    """The start of the strongest pair's longest passage, as this set's student has it."""
    strongest = Pair.objects.select_related("a").filter(id=group.id).first()
    sides = [p.a for p in pair_facts.counted(strongest).passages if not p.excluded] if strongest else []
    side = max(sides, key=lambda side: side.words, default=None)
    if not (strongest and side and (text := Text.objects.filter(id=side.document).first())):
        return ""
    first = max(0, side.start - EXCERPT)  # with a margin, or a name cut in two would go unmasked
    around = viewer.text(text.content[first : side.start + 2 * EXCERPT], strongest.a)
    return Truncator(around[side.start - first : side.end - first]).chars(EXCERPT)
