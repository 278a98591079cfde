"""One text, cut into paragraphs and those into pieces that each look the same throughout."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import similarity
from plagcheck.display.stretches import stretches

MAX_BLOCK = 4000  # characters that a browser must lay out at once
QUIET = "quiet"  # the hue of what is shown but does not count
HUES = 6

_BLANK_LINE = re.compile(r"\n\s*\n")


@dataclass(frozen=True)
class Paper:
    """A text as its reader may see it. Passages name it by `key`."""

    key: str
    file_name: str
    content: str
    page_starts: Sequence[int] = ()
    regions: Sequence[similarity.Region] = ()
    question: str = ""
    submitted_at: datetime | None = None
    checksum: str = ""
    original_url: str = ""
    filed_under: str = ""  # whose it is now, if it was moved since it was compared

    def page_at(self, offset: int) -> int | None:
        return max(bisect_right(self.page_starts, offset), 1) if len(self.page_starts) > 1 else None


@dataclass(frozen=True, eq=False)
class Highlight:
    """One side of a passage, under a number."""

    side: similarity.Side
    number: int
    hue: str
    label: str = ""  # the number, spoken
    anchor: str = ""
    link: str = ""


@dataclass(slots=True)
class Piece:
    text: str
    highlights: list[Highlight] = field(default_factory=list)  # the one that gives the colour comes first
    opens: list[Highlight] = field(default_factory=list)
    closes: list[Highlight] = field(default_factory=list)
    page: int | None = None  # the page that begins here
    region: str = ""
    terms: list[int] = field(default_factory=list)
    is_changed: bool = False
    is_found: bool = False


@dataclass(slots=True)
class Paragraph:
    pieces: list[Piece]
    runs_on: bool  # it was cut only because of its length


def hue(index: int) -> str:
    return f"hue-{index % HUES}"


def paragraphs(
    paper: Paper,
    highlights: Sequence[Highlight],
    *,
    terms: Sequence[str] = (),
    found: similarity.Span | None = None,
) -> list[Paragraph]:
    """Where `highlights` overlap, the first that counts and has the very words gives the colour."""
    text = paper.content
    own = [highlight for highlight in highlights if highlight.side.document == paper.key]
    blocks = [Paragraph([], runs_on) for _start, _end, runs_on in _blocks(text)]
    marks: list[tuple[int, int, tuple[str, Any]]] = [
        (start, end, ("block", block)) for (start, end, _), block in zip(_blocks(text), blocks, strict=True)
    ]
    marks += [(*span, ("highlight", h)) for h in own for span in stretches(h.side)]
    marks += [(*span, ("changed", h)) for h in own for span in h.side.changed]
    marks += [(region.start, region.end, ("region", region.kind)) for region in paper.regions]
    marks += [(start, start + 1, ("page", None)) for start in paper.page_starts]
    if terms:
        places = similarity.find_terms(text, terms)
        marks += [(*span, ("term", number)) for number, spans in enumerate(places) for span in spans]
    if found:
        marks.append((*found, ("found", None)))

    position, page = 0, 1
    last_pieces: dict[Highlight, Piece] = {}
    for content, labels in similarity.segments(text, marks):
        start, position = position, position + len(content)
        if not labels or labels[0][0] != "block":
            continue
        piece = _piece(content, labels)
        labels[0][1].pieces.append(piece)
        piece.opens = [h for h in piece.highlights if h not in last_pieces]
        last_pieces |= dict.fromkeys(piece.highlights, piece)
        if (here := paper.page_at(start) or 1) != page:
            piece.page = page = here
    for highlight, piece in last_pieces.items():
        piece.closes.append(highlight)
    return blocks


def _piece(content: str, labels: Sequence[tuple[str, Any]]) -> Piece:
    piece, changed_in = Piece(content), set()
    for kind, value in labels:
        if kind == "highlight":
            piece.highlights.append(value)
        elif kind == "changed":
            changed_in.add(value)
        elif kind == "region":
            piece.region = value
        elif kind == "term" and not piece.region:  # what does not count adds nothing to a term's weight
            piece.terms.append(value)
        elif kind == "found":
            piece.is_found = True
    piece.highlights.sort(key=lambda highlight: (highlight.hue == QUIET, highlight in changed_in))
    piece.is_changed = bool(piece.highlights) and piece.highlights[0] in changed_in
    return piece


def _blocks(text: str) -> Iterator[tuple[int, int, bool]]:
    start = 0
    for end, following in [*(gap.span() for gap in _BLANK_LINE.finditer(text)), (len(text), 0)]:
        while end - start > MAX_BLOCK:
            window = start + MAX_BLOCK // 2, start + MAX_BLOCK
            cuts = (text.rfind(stop, *window) + len(stop) for stop in ("\n", ". ", "。", " "))
            cut = next((cut for cut in cuts if cut > window[0]), window[1])
            yield start, cut, True
            start = cut
        if text[start:end].strip():
            yield start, end, False
        start = following
