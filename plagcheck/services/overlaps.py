"""One submission against everything that it shares text with."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q
from django.utils.translation import gettext as _

import similarity
from plagcheck.display import papers, wording
from plagcheck.display.stretches import words_in
from plagcheck.models import Pair, Submission, Verdict
from plagcheck.services import comparisons, on_demand, pair_facts
from plagcheck.services.viewing import Viewer

MAX_SHOWN = 60  # sources; where a whole class has one text, more would only paint over each other


@dataclass(frozen=True)
class Source:
    """A pair, seen from one of its sides."""

    number: int
    pair: Pair
    other: Submission
    name: str
    share: float
    sides: dict[str, similarity.Side]  # of the passages that count, by their keys
    left_out: str  # why it adds nothing to the overall share

    @property
    def hue(self) -> str:
        return papers.QUIET if self.left_out else papers.hue(self.number - 1)

    @property
    def percent(self) -> str:
        return wording.percent(self.share)


class Overlaps:
    def __init__(self, viewer: Viewer, submission: Submission) -> None:
        self.viewer, self.submission = viewer, submission

    @cached_property
    def sources(self) -> list[Source]:
        """Those that count come first, and then the largest."""
        rows = self.viewer.document_set.pairs.filter(Q(a=self.submission) | Q(b=self.submission)).with_sides()
        found = []
        for pair in rows.exclude(since_review=Pair.Since.ERASED).order_by("-score", "id"):
            if not on_demand.is_needed(pair):
                finding, is_a = pair_facts.counted(pair), pair.a_id == self.submission.id
                other, share = (pair.b, finding.share_a) if is_a else (pair.a, finding.share_b)
                sides = {pair_facts.key(p): p.a if is_a else p.b for p in finding.passages if not p.excluded}
                found.append((pair, other, self.viewer.name(other), share, sides, self.why_left_out(pair)))
        found.sort(key=lambda facts: (bool(facts[5]), -facts[3]))
        return [Source(number, *facts) for number, facts in enumerate(found, 1)]

    def why_left_out(self, pair: Pair) -> str:
        if pair.since_review == Pair.Since.GONE:
            return _("No longer found")
        if not pair.is_undecided:
            return str(Verdict.DISMISSED.label) if pair.verdict == Verdict.DISMISSED else ""
        if pair.own_work:
            return str(pair.get_own_work_display())
        return (
            "" if pair.verdict or pair.passes(self.viewer.document_set.options) else _("Below the threshold")
        )

    @property
    def shown(self) -> list[Source]:
        return self.sources[:MAX_SHOWN]

    @cached_property
    def share(self) -> float:
        """Of its words, in a passage with any source that counts. A word that several have counts once."""
        counting = [source for source in self.sources if source.sides and not source.left_out]
        if not counting:
            return 0.0
        # From the pairs' own shares, so that the figures on the page add up where sources do not overlap.
        together = words_in(side for source in counting for side in source.sides.values())
        apart = sum(words_in(source.sides.values()) for source in counting)
        share = sum(source.share for source in counting) * together / apart
        return min(max(round(share, 4), counting[0].share), 1.0)

    def texts(self, also: int | None = None) -> list[papers.Paper]:
        """Its texts. `also` is the id of one of them that is wanted even if its file was read again since."""
        current = [source for source in self.shown if source.pair.since_review != Pair.Since.GONE]
        matched = {int(side.document) for source in current for side in source.sides.values()}
        if also and self.submission.documents.filter(readings=also).exists():
            matched.add(also)
        library = comparisons.Library(self.viewer)
        named = [self.submission, *(source.other for source in self.shown)]
        return [
            library.paper(text, self.submission, named)
            for text in comparisons.texts_of(self.submission, matched)
        ]
