"""Cuts a text into sentences."""

import re

from .results import Span

# Punctuation that ends a sentence, unless it follows an initial or a title; or an empty line.
_BREAK = re.compile(
    r"[.!?…؟۔।॥。！？\n](?:(?<=[。！？])[」』”）]*\s*|(?<=\n)[ \t\r]*\n\s*"
    r"|(?<![\n])(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|vs)\.)(?<!\b(?:Mrs|e\.g|i\.e)\.)[\"'”’»)\]]*\s+)"
)


def breaks(text: str) -> list[int]:
    """The offsets at which a new sentence starts, after the first."""
    return [match.end() for match in _BREAK.finditer(text)]


def trimmed(text: str, start: int, end: int) -> Span:
    """The span without the white space at its ends."""
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())
