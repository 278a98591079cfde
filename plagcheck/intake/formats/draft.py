"""A document's text as a reader finds it, piece by piece, and its tidying into a `Reading`."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

from plagcheck.intake import reasons
from plagcheck.intake.disk import ocr_available
from plagcheck.intake.records import Caution, Reading
from plagcheck.intake.text import storable

# Marks that no document can hold, since `add` removes control characters.
_PAGE, _SEAM = "\x01", "\x02"

_LIGATURES = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")  # and the joined forms of Arabic letters
_SPACES = re.compile("  +")
_BLANK_LINES = re.compile("\n\n\n+")
_RUN_TOGETHER = re.compile(f"[^\\s{_SEAM}]+(?:{_SEAM}+[^\\s{_SEAM}]+)*")
_LONGEST_WORD = 24
_EXCERPT = 500


class Draft:
    def __init__(self) -> None:
        self.length = 0
        self.is_cut_off = False
        self.unread_pages: list[int] = []
        self.unread_pictures = 0
        self._parts: list[str] = []
        self._hidden: list[str] = []
        self._hidden_ends_at = -1

    def add(self, text: str) -> None:
        self._parts.append(text if text.isprintable() else storable(text))
        self.length += len(text)

    def hide(self, text: str, *, takes_room: bool) -> None:
        """Leave out text that nobody sees. White letters leave a gap, and tiny ones do not."""
        if len(self._parts) == self._hidden_ends_at:
            self._hidden[-1] += storable(text[:_EXCERPT]) if len(self._hidden[-1]) < _EXCERPT else ""
        else:
            self._hidden.append(storable(text))
        self._parts.append(" " if takes_room or " " in text else _SEAM)
        self._hidden_ends_at = len(self._parts)

    def write(self, text: str, hiding: bool | None) -> None:
        """Add text for which `hiding` is None. Any other is hidden, and takes up room or not."""
        if hiding is None:
            self.add(text)
        elif text:
            self.hide(text, takes_room=hiding)

    def end_paragraph(self) -> None:
        self._parts.append("\n\n")

    def start_page(self) -> None:
        """Begin the second page, or a later one."""
        self._parts.append(_PAGE)

    def finish(self) -> Reading:
        text, page_starts = _paginate(_tidy("".join(self._parts)))
        hidden = " … ".join(" ".join(piece.split()) for piece in self._hidden if piece.strip())
        unread = bool(self.unread_pages or self.unread_pictures)
        if not text:
            if self.is_cut_off:
                raise reasons.damaged()
            if unread:
                raise unread_scan()
            raise reasons.only_hidden_text() if hidden else reasons.no_text()
        cautions = []
        if hidden:
            message = "It holds hidden text (white, tiny or marked hidden), which was left out of matching."
            excerpt = hidden if len(hidden) <= _EXCERPT else hidden[: _EXCERPT - 1] + "…"
            cautions.append(Caution("hidden_text", message, excerpt))
        if unread:
            cautions.append(Caution("unread_pages", self._unread_message()))
        if self.is_cut_off:
            message = "It is damaged or cut off, so part of it may be missing. Ask for a new copy."
            cautions.append(Caution("unread_pages", message))
        return Reading(text, page_starts, tuple(cautions), wants_ocr=unread and not ocr_available())

    def _unread_message(self) -> str:
        pages, pictures = self.unread_pages, self.unread_pictures
        parts = [f"Page{'s' * (len(pages) > 1)} {_ranges(pages)}"] if pages else []
        parts += [f"{pictures} picture{'s' * (pictures > 1)} in it"] if pictures else []
        what = " and ".join(parts)
        if ocr_available():
            return (
                f"{what} could not be read: a poor scan, handwriting or a photo. Ask for the typed original."
            )
        return f"{what} could not be read. Install Tesseract to have scans and photos checked."


def unread_scan() -> reasons.Unreadable:
    return reasons.illegible() if ocr_available() else reasons.needs_ocr()


def _tidy(text: str) -> str:
    if _SEAM in text:
        text = _RUN_TOGETHER.sub(_close_seams, text).replace(_SEAM, "")
    if not text.isascii():
        text = _LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text.replace("\xad", ""))
    text = _SPACES.sub(" ", text.replace("\t", " "))
    return _BLANK_LINES.sub("\n\n", text.replace(" \n", "\n").replace("\n ", "\n"))


def _close_seams(run: re.Match[str]) -> str:
    """Hidden letters stood inside a word, unless without them it would be far too long for one."""
    joined = run[0].replace(_SEAM, "")
    return joined if len(joined) <= _LONGEST_WORD else run[0].replace(_SEAM, " ")


def _paginate(marked: str) -> tuple[str, tuple[int, ...]]:
    """The text without page marks, and where each page begins."""
    parts, starts, length, gap = [], [], 0, ""
    for page in marked.split(_PAGE):
        body = page.strip()
        gap += page[: len(page) - len(page.lstrip())]
        if body:
            joint = ("\n" * min(gap.count("\n"), 2) or gap[:1]) if length else ""
            parts += [joint, body]
            length += len(joint)
            gap = page[len(page.rstrip()) :]
        starts.append(length)
        length += len(body)
    return "".join(parts), tuple(starts) if len(starts) > 1 else ()


def _ranges(numbers: Iterable[int]) -> str:
    """1, 2, 3 and 7 as "1–3, 7"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)
