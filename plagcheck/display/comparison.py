"""Two works side by side: their passages numbered, coloured and placed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

import similarity
from plagcheck.display import markup, papers, wording
from plagcheck.display.papers import Highlight, Paper
from plagcheck.display.stretches import words_in

LONG = 30_000  # characters
EXCERPT = 200
MAP_HEIGHT = 1000
MIN_MARK = 5  # of the map's height, so that one sentence of a thesis still shows


@dataclass(frozen=True)
class Work:
    """One side. It has no papers and no share where the reader may not see it."""

    name: str
    papers: Sequence[Paper] = ()
    share: float | None = None
    url: str = ""
    warnings: Sequence[str] = ()

    @property
    def percent(self) -> str:
        return "" if self.share is None else wording.percent(self.share)

    @cached_property
    def by_key(self) -> dict[str, Paper]:
        return {paper.key: paper for paper in self.papers}

    @cached_property
    def _starts(self) -> dict[str, int]:
        lengths = (len(paper.content) for paper in self.papers)
        return dict(zip(self.by_key, accumulate(lengths, initial=0), strict=False))

    @cached_property
    def length(self) -> int:
        return sum(len(paper.content) for paper in self.papers)

    @property
    def is_long(self) -> bool:
        return self.length > LONG

    def offset(self, side: similarity.Side) -> int:
        return self._starts[side.document] + side.start

    def on_map(self, side: similarity.Side) -> tuple[int, int]:
        top = min(MAP_HEIGHT * self.offset(side) // self.length, MAP_HEIGHT - MIN_MARK)
        return top, max(
            MAP_HEIGHT * (self.offset(side) + side.end - side.start) // self.length, top + MIN_MARK
        )

    def words_of(self, side: similarity.Side) -> str:
        return self.by_key[side.document].content[side.start : side.end]

    def place(self, side: similarity.Side) -> str:
        """Where to look in the original, if that is more than one page of one file."""
        paper = self.by_key[side.document]
        page = paper.page_at(side.start)
        parts = [
            (paper.question or paper.file_name) if len(self.papers) > 1 else "",
            _("page %(number)d") % {"number": page} if page else "",
        ]
        return ", ".join(map(wording.isolated, filter(None, parts)))


@dataclass(frozen=True)
class Match:
    """A passage as it is listed."""

    number: int
    passage: similarity.Passage
    key: str
    is_set_aside: bool
    is_new: bool
    words: int
    a: Work
    b: Work

    @property
    def counts(self) -> bool:
        return not (self.is_set_aside or self.passage.excluded)

    @property
    def hue(self) -> str:
        return papers.hue(self.number - 1) if self.counts else papers.QUIET

    @property
    def kind(self) -> str:
        if self.is_set_aside:
            return _("Set aside")
        if self.passage.excluded:
            return str(wording.EXCLUSIONS[self.passage.excluded])
        return _("Word for word") if self.passage.kind == "verbatim" else _("Reworded")

    @property
    def excerpt(self) -> str:
        return " ".join(self.a.words_of(self.passage.a)[:EXCERPT].split())

    @property
    def places(self) -> str:
        sides = [(self.a, self.passage.a), (self.b, self.passage.b)]
        places = [work.place(side) for work, side in sides if work.papers]
        return " ↔ ".join(dict.fromkeys(place or "–" for place in places)) if any(places) else ""

    @property
    def bars(self) -> str:
        """An SVG path: where it lies in each text."""
        top, bottom = self.a.on_map(self.passage.a)
        path = f"M0 {top}H9V{bottom}H0Z"
        if self.b.papers:
            top, bottom = self.b.on_map(self.passage.b)
            path += f"M39 {top}H48V{bottom}H39Z"
        return path

    @property
    def ribbon(self) -> str:
        """An SVG path from the one bar to the other."""
        if not self.b.papers:
            return ""
        (a0, a1), (b0, b1) = self.a.on_map(self.passage.a), self.b.on_map(self.passage.b)
        return f"M9 {a0}C24 {a0} 24 {b0} 39 {b0}V{b1}C24 {b1} 24 {a1} 9 {a1}Z"


@dataclass(frozen=True)
class Pane:
    letter: str
    work: Work
    texts: list[tuple[Paper, SafeString]]


@dataclass(frozen=True)
class Comparison:
    a: Work
    b: Work
    finding: similarity.Pair  # with the passages that are set aside, and only the terms that may be shown
    sentence: str
    score: float | None  # none where the class's scan did not score the pair
    keys: Sequence[str] = ()  # of the passages
    set_aside: Collection[str] = ()
    new: Collection[str] = ()
    prefix: str = ""  # of its ids, in a page that holds several

    @cached_property
    def matches(self) -> list[Match]:
        """In the order of a's text."""
        keys = self.keys or [""] * len(self.finding.passages)
        keyed = sorted(zip(self.finding.passages, keys, strict=True), key=lambda p: self.a.offset(p[0].a))
        return [
            Match(number, p, key, key in self.set_aside, key in self.new, self._words(p), self.a, self.b)
            for number, (p, key) in enumerate(keyed, 1)
        ]

    def _words(self, passage: similarity.Passage) -> int:
        if len(self.finding.passages) == 1 and self.finding.words:
            return self.finding.words
        return round(min(words_in([passage.a]), words_in([passage.b])))

    @property
    def works(self) -> tuple[Work, Work]:
        return self.a, self.b

    @property
    def rests_on_terms(self) -> bool:
        """With no passage to show why two texts are alike, their terms are highlighted from the start."""
        are_alike = self.score is not None or self.finding.cosine >= similarity.FLOOR.cosine_threshold
        return are_alike and all(passage.excluded for passage in self.finding.passages)

    @property
    def has_changed_words(self) -> bool:
        return any(match.passage.a.changed or match.passage.b.changed for match in self.matches)

    @property
    def has_grey(self) -> bool:
        has_regions = any(paper.regions for paper in (*self.a.papers, *self.b.papers))
        return has_regions or not all(match.counts for match in self.matches)

    @property
    def terms(self) -> list[tuple[str, int]]:
        """Each with its weight, in hundredths of the heaviest."""
        weights = self.finding.term_weights
        heaviest = max(weights, default=0) or 1
        return [(t, round(100 * w / heaviest)) for t, w in zip(self.finding.terms, weights, strict=True)]

    def highlights(self, letter: str) -> list[Highlight]:
        other = "b" if letter == "a" and self.b.papers else "a"
        return [
            Highlight(
                getattr(match.passage, letter),
                match.number,
                match.hue,
                _("Passage %(number)d: %(kind)s") % {"number": match.number, "kind": match.kind},
                f"{self.prefix}{letter}-{match.number}",
                f"#{self.prefix}{other}-{match.number}",
            )
            for match in self.matches
        ]

    @property
    def panes(self) -> list[Pane]:
        def pane(letter: str, work: Work) -> Pane:
            highlights, terms = self.highlights(letter), self.finding.terms
            marked = [(p, markup.as_html(papers.paragraphs(p, highlights, terms=terms))) for p in work.papers]
            return Pane(letter, work, marked)

        return [pane("a", self.a), pane("b", self.b)]
