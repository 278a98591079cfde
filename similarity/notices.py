"""Warnings about single documents."""

from collections.abc import Iterator

import regex

from .corpus import MIN_WORDS, Corpus
from .exclusions import MOSTLY
from .letters import AMONG_LATIN, BLANK_LETTERS, LOOK_ALIKES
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
        r"|[\U0001d400-\U0001d6a3]{4,}(?= [\U0001d400-\U0001d6a3]{3})|[ａ-ｚ]{3,}(?=\s[ａ-ｚ])"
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
_SUSPECT = regex.compile(r"[\u0250-\u2012\u202f-\U000e007f]")


def notices(corpus: Corpus, number: int) -> Iterator[Notice]:
    """What a teacher should know about one document, apart from its length."""
    document = corpus.entries[number].document
    yield from _disguises(document.text, document.name)
    if corpus.unquoted_handout[number] > MOSTLY * corpus.sizes[number]:
        share = corpus.unquoted_handout[number] / corpus.sizes[number]
        message = f"{share:.0%} of this text comes from the handouts, without quotation marks."
        yield Notice("mostly_handout", message, document.name)
    if corpus.exclusions.mostly_quoted[number]:
        message = "Most of this text is in quotation marks or under a reference heading, so all of it counts."
        yield Notice("mostly_quoted", message, document.name)


def too_short(document: str, own_words: int) -> Iterator[Notice]:
    if own_words < MIN_WORDS:
        message = f"Too short to judge: {own_words} of the {MIN_WORDS} words needed, not counting handouts."
        yield Notice("too_short", message, document)


def _disguises(text: str, document: str) -> Iterator[Notice]:
    if text.isascii() or not _SUSPECT.search(text):
        return
    for trick, pattern in _DISGUISES.items():
        places = [match.start() for match in pattern.finditer(text)]
        if len(places) >= MIN_DISGUISED:
            excerpt = text[max(0, places[0] - EXCERPT_CHARACTERS) : places[0] + EXCERPT_CHARACTERS]
            message = f"This text has {trick}, in {len(places)} places. It was compared as it reads."
            yield Notice("disguise", message, document, excerpt.strip())
