"""Warnings about single documents."""

import re
from collections.abc import Iterator

import numpy as np
import regex

from .arrays import Bools
from .corpus import MIN_WORDS, Corpus
from .exclusions import MOSTLY
from .letters import AMONG_LATIN, BLANK_LETTERS, LOOK_ALIKES
from .pools import Entry
from .results import Notice

MIN_DISGUISED = 5  # fewer come from a slip between keyboards, or from pasting out of a web page
EXCERPT_CHARACTERS = 40

_FAKES = "".join(
    fake + fake.upper().strip("I")
    for fake in [*LOOK_ALIKES, *AMONG_LATIN]
    if fake not in "ıɑɡɪʀʏʟɴɩǀȷ"  # Turkish and phonetic letters belong in Latin words
)
_ALPHABETIC = r"[\p{Latin}\p{Cyrillic}\p{Greek}]"
_UNSEEN = r"[\u200b-\u200f\u2060-\u2064\ufeff\u034f\u180e\U000e0000-\U000e007f]"
_GREEK = "".join(regex.findall(r"\p{Greek}", _FAKES))
_NOT_GREEK = "".join(regex.findall(r"\P{Greek}", _FAKES))
_DISGUISES = {
    # Science sets Greek letters beside Latin ones (μm, TNFα), but hardly between small ones.
    "letters from another alphabet inside words": regex.compile(
        rf"[{_NOT_GREEK}](?:(?<=[A-Za-z].)|(?=[A-Za-z]))(?![iI]\p{{Cyrillic}})(?<!\p{{Cyrillic}}[iI].)"
        rf"|[{_GREEK}](?<=[a-z].)(?=[a-z])|[οΟΑΕΤ](?:(?<=[a-z].)|(?=[a-z]))"
        r"|[\U0001d400-\U0001d6a3]{4}(?= [\U0001d400-\U0001d6a3]{3})|[ａ-ｚ]{3}(?=\s[ａ-ｚ])"
        r"|[ａ-ｚ\U0001d400-\U0001d6a3](?<=[a-z].)(?=[a-z])"
    ),
    "invisible characters inside words": regex.compile(
        rf"{_UNSEEN}(?<={_ALPHABETIC}.){_UNSEEN}*+(?={_ALPHABETIC})"
        rf"|[\u200b\u2060\ufeff](?<=[\p{{Han}}\p{{Arabic}}].)(?=[\p{{Han}}\p{{Arabic}}])"
    ),
    "unusual spaces between letters": regex.compile(
        rf"[\u2000-\u200a\u205f\u2800{BLANK_LETTERS}](?<=\p{{L}}{{2}}.)(?=\p{{L}})"
    ),
}
_ASCII = bytes(range(128))
_SUSPECT = re.compile(r"[\u0250-\u2012\u202f-\U000e007f]")


def notices(corpus: Corpus) -> Iterator[tuple[str, Notice]]:
    """What a teacher should know about the submissions' documents, each with the name of its work."""
    entries = corpus.entries[: corpus.submitted]
    for entry in entries:
        if _SUSPECT.search(_beyond_ascii(entry.document.text)):
            yield from (
                (entry.name, notice) for notice in _disguises(entry.document.text, entry.document.name)
            )

    def marked(flags: Bools) -> Iterator[tuple[int, Entry]]:
        return ((number, entries[number]) for number in np.flatnonzero(flags[: len(entries)]).tolist())

    shares = corpus.unquoted_handout / np.maximum(corpus.sizes, 1)
    for number, entry in marked(shares > MOSTLY):
        message = f"{shares[number]:.0%} of this text comes from the handouts, without quotation marks."
        yield entry.name, Notice("mostly_handout", message, entry.document.name)
    for _, entry in marked(corpus.exclusions.mostly_quoted):
        message = "Most of this text is in quotation marks or under a reference heading, so all of it counts."
        yield entry.name, Notice("mostly_quoted", message, entry.document.name)
    # A short note beside an essay is no cause for a warning.
    judged = np.bincount(corpus.works, corpus.long_enough)[corpus.works] > 0
    for number, entry in marked(~judged):
        yield entry.name, too_short(entry.document.name, corpus.own_words[number])


def too_short(document: str, own_words: int) -> Notice:
    message = f"Too short to judge: {own_words} of the {MIN_WORDS} words needed, not counting handouts."
    return Notice("too_short", message, document)


def _beyond_ascii(text: str) -> str:
    """Dropping the plain letters as bytes is many times quicker than a pattern's search through them."""
    return "" if text.isascii() else text.encode(errors="ignore").translate(None, _ASCII).decode()


def _disguises(text: str, document: str) -> Iterator[Notice]:
    for trick, pattern in _DISGUISES.items():
        places = [match.start() for match in pattern.finditer(text)]
        if len(places) >= MIN_DISGUISED:
            excerpt = text[max(0, places[0] - EXCERPT_CHARACTERS) : places[0] + EXCERPT_CHARACTERS]
            message = f"This text has {trick}, in {len(places)} places. It was compared as it reads."
            yield Notice("disguise", message, document, excerpt.strip())
