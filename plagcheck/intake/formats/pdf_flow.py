"""A PDF's lines joined back into paragraphs, which run on across columns and pages."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.pdf_lines import HYPHEN, Line

_PAGE_NUMBER = re.compile(r"[-–— ]*(?:[^\W\d]{1,6}\.? )?\d{1,4}(?: ?(?:/|[^\W\d]{1,3}) ?\d{1,4})?[-–— ]*")
_OUTER_NUMBER = re.compile(r"^\W*\d+|\d+(?=(?: ?(?:/|\w{1,3}) ?\d+)?\W*$)")
_WORD = re.compile(r"\w+(?:-\w+)*")
_SENTENCE_END = re.compile(r"""[.!?:。！？؟।]["'”’»)\]]*\d{0,2}$""")
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_COMPOUND_STARTS = ("well", "self", "non", "half", "long", "short", "twenty")
_NEARBY = 4  # lines either way that show where the margin is
_LONGEST_HEADER = 80


class Flow:
    def __init__(self, pages: list[list[Line]]) -> None:
        self._pages = _without_furniture(pages)
        self._lines = [line for page in self._pages for line in page]
        self._next = 0
        steps = [above.bottom - below.bottom for above, below in pairwise(self._lines)]
        downward = sorted(step for step in steps if step > 1) or [0.0]
        self._leading = downward[(len(downward) - 1) // 2]  # the median; `statistics` is slow to load
        self._widths = [line.right - line.left for line in self._lines]

    def write(self, page: int, draft: Draft) -> None:
        """Add the next page."""
        for line in self._pages[page]:
            for piece, takes_room in line.pieces or [(line.text, None)]:
                draft.write(piece, takes_room)  # which drops the HYPHEN mark
            draft.add(self._joint(self._next))
            self._next += 1

    def _joint(self, index: int) -> str:
        """What stands between this line and the next."""
        if index + 1 == len(self._lines):
            return "\n\n"
        line, following = self._lines[index : index + 2]
        if not line.text or not following.text:
            return " "
        if line.text[-1] == HYPHEN or (line.text[-1] in "-\xad" and line.text[-2:-1].isalpha()):
            return self._hyphen(line, following)
        step = line.bottom - following.bottom
        if abs(step) < line.height / 2:  # a superscript, or the same row again
            return " "
        ends_sentence = _SENTENCE_END.search(line.text[-8:])
        is_indented = step > 0 and following.left > line.left + line.height
        if step > self._leading * 1.3 or (ends_sentence and is_indented):
            return "\n\n"
        if self._stops_short(index):
            return "\n\n" if ends_sentence else "\n"
        return "" if _UNSPACED.match(line.text[-1]) and _UNSPACED.match(following.text) else " "

    def _stops_short(self, index: int) -> bool:
        """Whether the next line's first word would easily have fitted on this one."""
        line, following = self._lines[index : index + 2]
        widest = max(self._widths[max(0, index - _NEARBY) : index + _NEARBY + 1])
        letters = 1 if _UNSPACED.match(following.text) else len(following.text.partition(" ")[0])
        word = (following.right - following.left) * (letters + 1) / len(following.text)
        return line.right - line.left + word < widest * 0.85 or widest < line.height * 12

    def _hyphen(self, line: Line, following: Line) -> str:
        """A hyphen at a line's end goes, unless the document suggests that it belongs to the word."""
        before, after = _WORD.findall(line.text[-60:]), _WORD.match(following.text)
        if not before or not after:
            return " "
        head, tail = before[-1].lower(), after[0].lower()
        if line.text[-1] != HYPHEN or head + tail in self._words:
            return ""
        is_compound = (
            f"{head}-{tail}" in self._words
            or "-" in head + tail
            or (after[0].istitle() or after[0][0].isdigit())
            or (head in _COMPOUND_STARTS and len(tail) > 3)
            or (min(len(head), len(tail)) > 3 and min(self._words[head], self._words[tail]) > 1)
        )
        return "-" if is_compound else ""

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(_WORD.findall(" ".join(line.text for line in self._lines).lower()))


def _without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    """Page numbers go, and so do running headers and footers after their first appearance."""
    margins = [_margin_lines(page) for page in pages]
    repeats = Counter(label for lines in margins for label in set(map(_label, lines)))
    seen, kept = set(), []
    for page, lines in zip(pages, margins, strict=True):
        dropped = set()
        for line in lines:
            label = _label(line)
            is_running = repeats[label] >= max(2, len(pages) / 3) and len(line.text) <= _LONGEST_HEADER
            if (_is_page_number(line, repeats[label]) and len(page) > 1) or (is_running and label in seen):
                dropped.add(id(line))
            seen.add(label)
        kept.append([line for line in page if id(line) not in dropped])
    return kept


def _is_page_number(line: Line, repeats: int) -> bool:
    """ "Page 2" and "Ruiz 2" are page numbers only if other pages have them too; "Act 2" may be a title."""
    return bool(_PAGE_NUMBER.fullmatch(line.text)) and (repeats > 1 or line.text.strip("-–— ").isdecimal())


def _margin_lines(page: list[Line]) -> list[Line]:
    """The highest and lowest lines, where a gap sets them apart from the rest."""
    ordered = sorted((line for line in page if line.text), key=lambda line: line.bottom)
    found = []
    for edge in (ordered, ordered[::-1]):
        for count, (outer, inner) in enumerate(pairwise(edge[:3]), 1):
            if abs(outer.bottom - inner.bottom) > outer.height * 1.5:
                found += edge[:count]
                break
    return list({id(line): line for line in found}.values())


def _label(line: Line) -> tuple[str, int]:
    return _OUTER_NUMBER.sub("0", line.text[: _LONGEST_HEADER + 1]), round(line.bottom)
