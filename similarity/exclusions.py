"""Finds the words that are not their author's own: handout text, quotations and reference lists."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from .arrays import Bools, Lookup, changes, cover, runs, sums
from .inputs import DEFAULTS, Options
from .results import Exclusion, Region, Span
from .threads import in_parallel
from .words import Words, read_words

MIN_BORROWED_WORDS = 6  # fewer words in common with a handout are just the topic
MAX_MISQUOTED_WORDS = 4  # in a row, inside a stretch of handout text
MOSTLY = 0.5
MAX_REFERENCE_WORDS = 60  # from one date or address in a reference list to the next

_INSIDE = r"(?:[^{0}\n]|\n(?![ \t\r]*\n))"  # a quotation does not run past its paragraph
# By opening mark: a pattern that starts with one fixed character is searched for many times faster.
_QUOTATIONS = {
    opening[0]: re.compile(f"{opening}{_INSIDE.format(stops)}{{1,3000}}+{closing}")
    for opening, stops, closing in [
        (r'"(?<!\d")(?:(?!\s)|(?<!\S"))', '"“”', '["”]'),
        (r"“(?:(?<!\S“)|(?!\s))", '"“”', '["”]'),
        ("„", '"„“”', '["“”]'),
        (r"”(?<!\S”)", "“”", "”"),
        (r"«(?:(?<!\S«)|(?!\s))", "«»", "»"),
        (r"»(?<!\S»)(?![\s.,;])", "«»", "«"),
        (r"¨(?!\s)", "¨", "¨"),  # typed for " on some keyboards
        ("「", "「」", "」"),
        ("『", "『』", "』"),
    ]
} | {
    "‘": re.compile(r"‘(?<!\w‘)(?:[^‘’\n]|’(?=\w)){1,3000}+’"),
    "'": re.compile(r"'(?<![^\s(]')(?=\w)(?:[^'\n]|(?<=\w)'(?=\w)){1,3000}+'(?!\w)"),
}
_REFERENCE_HEADING = re.compile(
    r"\n(?=[^\n]{2,60}+\n)[ \t#*_\d.]{0,12}+"
    r"(?:references?(?: list| cited)?|(?:works?|literature|sources) (?:cited|consulted)"
    r"|(?:selected )?bibliograph(?:y|ie)|bibliograf[ií][ae]|sources|citations"
    r"|références(?: bibliographiques)?"
    r"|refer[eê]ncias(?: bibliográficas)?|obras citadas|literatur(?:verzeichnis|a)?|quellen(?:verzeichnis)?"
    r"|literatuur(?:lijst)?|bronnen|källor|kaynakça|kaynaklar|daftar pustaka|tài liệu tham khảo"
    r"|(?:список (?:использованной )?)?литератур[аы]|библиография|βιβλιογραφία|المراجع|المصادر|منابع|संदर्भ"
    r"|บรรณานุกรม|เอกสารอ้างอิง|参考文献|參考文獻|참고 ?문헌)[ \t\r:：*_]{0,12}+(?=\n)",
    re.IGNORECASE,
)
_APPENDIX = re.compile(r"\n[ \t#*]{0,12}+(?:appendi(?:x|ces)|annexe?|anhang|anexo)\b", re.IGNORECASE)
_DATE_OR_ADDRESS = re.compile(r"(?<!\d)(?:1[4-9]|2[05])\d\d(?!\d)|https?:|www\.|doi:|n\.d\.")


@dataclass(frozen=True, slots=True)
class Exclusions:
    """For each word, why it does not count."""

    handout: Bools
    quotation: Bools
    references: Bools
    in_marks: Bools  # between quotation marks, whether or not that excludes it
    mostly_quoted: Bools  # for each text; its quotations and references then count like any other words

    def by_kind(self) -> dict[Exclusion, Bools]:
        return {"handout": self.handout, "quotation": self.quotation, "references": self.references}


def find_exclusions(words: Words, handouts: Words, options: Options) -> Exclusions:
    searches = partial(borrowed, words, handouts), partial(_words_inside, words, _quotations)
    handout, in_marks = in_parallel(operator.call, searches)
    references, quotation = np.zeros(len(words), bool), np.zeros(len(words), bool)
    if options.ignore_references:
        references = _words_inside(words, _reference_lists) & ~handout
    if options.ignore_quotations:
        quotation = in_marks & ~handout & ~references
    mostly_quoted = sums(quotation | references, words.bounds) > MOSTLY * sums(~handout, words.bounds)
    honoured = np.repeat(~mostly_quoted, np.diff(words.bounds))
    return Exclusions(handout, quotation & honoured, references & honoured, in_marks, mostly_quoted)


def regions(text: str, *, handouts: Iterable[str] = (), options: Options = DEFAULTS) -> list[Region]:
    """The stretches of a text that a scan leaves out: handout text, quotations and references, in order."""
    words = read_words([text])
    found = []
    for kind, marked in find_exclusions(words, read_handouts(handouts), options).by_kind().items():
        for start, size in zip(*runs(changes(marked)), strict=True):
            if marked[start]:
                found.append(Region(*words.span(start, start + size), kind))
    return sorted(found, key=lambda region: region.start)


def read_handouts(handouts: Iterable[str]) -> Words:
    """The words of the handouts, in an order of their own so that the order given cannot matter."""
    return read_words(sorted({handouts} if isinstance(handouts, str) else set(handouts)))


def borrowed(words: Words, originals: Words) -> Bools:
    """The words that follow one of the originals closely, with any slips of typing or OCR among them."""
    if not len(originals):
        return np.zeros(len(words), bool)
    known, usable = originals.phrases(3)
    hashes, whole = words.phrases(3)
    here, there = Lookup(known[usable]).find(hashes)
    here, there = here[whole[here]], np.flatnonzero(usable)[there[whole[here]]]
    step, drift = np.diff(here), np.abs(np.diff(here - there))
    follows = (step == 1) | ((step <= MAX_MISQUOTED_WORDS + 3) & (drift <= 3))
    begins = changes(words.owners[here])
    begins[1:] |= ~follows
    first, sizes = runs(begins)
    starts, ends = here[first], here[first + sizes - 1] + 3
    enough = np.minimum(MIN_BORROWED_WORDS, np.diff(originals.bounds))[originals.owners[there[first]]]
    # Loose phrases must vouch for the words between them, or the topic alone would bridge the gaps.
    kept = (ends - starts >= enough) & (sizes >= np.minimum(enough - 2, 3))
    return cover(len(words), starts[kept], ends[kept])


def _words_inside(words: Words, find: Callable[[str], Iterable[Span]]) -> Bools:
    found = [(number, *span) for number, text in enumerate(words.texts) for span in find(text)]
    texts, starts, ends = np.array(found, np.int64).reshape(-1, 3).T
    return cover(len(words), words.position(texts, starts), words.position(texts, ends))


def _quotations(text: str) -> Sequence[Span]:
    return [
        match.span()
        for mark, pattern in _QUOTATIONS.items()
        if mark in text
        for match in pattern.finditer(text)
    ]


def _reference_lists(text: str) -> Iterator[Span]:
    """From a heading on, for as long as the lines look like references: prose is not hidden by a heading."""
    end = 0
    while heading := _REFERENCE_HEADING.search(text, end):
        end = position = heading.end()
        undated = 0
        while position < len(text) and not _APPENDIX.match(text, position):
            line_end = text.find("\n", position + 1)
            line = text[position : line_end if line_end > 0 else len(text)]
            position += len(line)
            dates = len(_DATE_OR_ADDRESS.findall(line))
            undated += len(line.split())
            if undated > MAX_REFERENCE_WORDS * max(dates, 1):
                break
            if dates:
                end, undated = position, 0
        else:
            end = position
        if end > heading.end():
            yield heading.start(), end
        end = max(end, position - 1)
