"""Hiding names inside a text. Its length never changes, so offsets into it stay true."""

import itertools
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import regex

from plagcheck.intake.names import person_in
from similarity import Span
from similarity.letters import fold

MASK = "•"
MIN_ID_DIGITS = 3  # the "(2)" that tells namesakes apart is no id
MAX_GAP = 3  # characters between the words of one name

# These scripts set no space around a name, so each of their characters is taken as a word.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_WORD = regex.compile(rf"{_UNSPACED}[\p{{M}}\p{{Cf}}]*+|\d++|(?:(?!{_UNSPACED})\p{{L}}[\p{{M}}\p{{Cf}}]*+)++")
_EMAIL = regex.compile(r"(?<![\w.+-])[\w.+-]{1,64}+@[\w-]++(?:\.[\w-]++)++", regex.ASCII)
_LABELLED_ID = regex.compile(
    r"\b(?:student|candidate|matric\w{0,8}|id)[ .#:]{0,3}(?:number|no|nr|id)?[ .#:]{1,3}\K[a-z]{0,3}\d{4,}",
    regex.IGNORECASE,
)
_PARTICLES = frozenset(["van", "von", "der", "den", "del", "della", "bin", "los", "las", "das", "dos"])


class Roster:
    """The people to hide: by their whole names only or, with `in_part`, by any part of a name too.

    `labels` are what submissions are called, which may be a name, a title or both.
    """

    def __init__(
        self, names: Iterable[str], labels: Iterable[str], identifiers: Iterable[str], *, in_part: bool
    ) -> None:
        self.in_part = in_part
        people, ids = list(names), [identifier.rpartition(":")[2] for identifier in identifiers]
        for label in labels:
            ids += regex.findall(r"\d{4,}", label)
            own_words = [word for word in _EMAIL.sub("", label).replace("_", " ").split() if person_in(word)]
            people.append(person_in(label) or (" ".join(own_words) if in_part else ""))
        spellings = {key for name in set(people) for key in self._ways_to_write(name)}
        for identifier in ids:
            key = "".join(_keys(identifier.partition("@")[0]))
            if len(key) >= MIN_ID_DIGITS and (in_part or "@" not in identifier):
                spellings.add(key)
        if not in_part:  # a classmate's number may be any year or amount
            spellings = {key for key in spellings if not (key.isdecimal() and len(key) < 6)}
        self._spellings = sorted(spellings - {""})
        self._known = spellings

    def _ways_to_write(self, name: str) -> Iterator[str]:
        parts = [key for word in regex.split(r"[\s,_.]+", name) if (key := "".join(_keys(word)))]
        for turn in range(len(parts)):
            yield "".join(parts[turn:] + parts[:turn])
        if len(parts) > 2:  # without a middle name or a second surname
            yield from map("".join, itertools.permutations(parts[:5], 2))
        if self.in_part:
            yield from (part for part in parts if len(part) > 1)
            yield from (key for key in _keys(name) if len(key) > 1 and not regex.match(_UNSPACED, key))
            if len(parts) > 1 and len(parts[-1]) > 3:
                yield parts[0][0] + parts[-1]
            if regex.fullmatch(r"[\p{Han}\p{Hangul}]{3,4}", name):  # a given name follows the family's
                yield "".join(_keys(name[-2:]))

    def find(self, words: Sequence[regex.Match[str]], keys: Sequence[str]) -> Iterator[Span]:
        if self.in_part and keys:  # an excerpt may begin or end in the middle of a name
            if len(keys[0]) > 1 and words[0].start() == 0 and any(s.endswith(keys[0]) for s in self._known):
                yield words[0].span()
            if (
                len(keys[-1]) > 2
                and words[-1].end() == len(words[-1].string)
                and self._begins_a_name(keys[-1])
            ):
                yield words[-1].span()
        for first, key in enumerate(keys):
            last, joined = first, key
            while self._begins_a_name(joined):
                if joined in self._known and self._is_meant(words[first][0], joined, last > first):
                    yield words[first].start(), words[last].end()
                last += 1
                if last == len(keys) or words[last].start() - words[last - 1].end() > MAX_GAP:
                    break
                joined += keys[last]
            # Some platforms know a student only as "ruizana", who signs as "Ana Ruiz".
            if first and key + keys[first - 1] in self._known and not words[first][0].islower():
                yield words[first - 1].start(), words[first].end()

    def gives_away(self, term: str) -> bool:
        """Whether a word may be a piece of a name or id. In unspaced scripts, a term may be cut anywhere."""
        keys = _keys(term)
        pieces = [*keys, "".join(keys)]
        if any(piece in self._known or (piece.isdecimal() and len(piece) > 4) for piece in pieces):
            return True
        neighbours = list(map("".join, itertools.pairwise(keys))) or keys
        return bool(regex.match(_UNSPACED, term)) and any(two in self._joined for two in neighbours)

    @cached_property
    def _joined(self) -> str:
        return " ".join(self._spellings)

    def _begins_a_name(self, key: str) -> bool:
        place = bisect_left(self._spellings, key)
        return place < len(self._spellings) and self._spellings[place].startswith(key)

    def _is_meant(self, written: str, key: str, is_several_words: bool) -> bool:
        """In small letters, "an a", "he" and "van" are hardly Ana, Mr He and part of a surname."""
        if not (written.islower() and key.isalpha()):
            return True
        if is_several_words:
            return len(key) > 4
        return len(key) > 2 and key not in _PARTICLES if self.in_part else len(key) > 7


def mask(text: str, *rosters: Roster) -> str:
    """The text with the rosters' names, every email address and every labelled student number hidden."""
    words = list(_WORD.finditer(text))
    keys = [_key(word[0]) for word in words]
    spans = [span for roster in rosters for span in roster.find(words, keys)]
    spans += [found.span() for pattern in (_EMAIL, _LABELLED_ID) for found in pattern.finditer(text)]
    pieces, reached = [], 0
    for start, end in sorted(spans):
        if end > reached:
            start = max(start, reached)
            pieces += [text[reached:start], regex.sub(r"[^\n]", MASK, text[start:end])]
            reached = end
    return "".join(pieces) + text[reached:]


def _keys(name: str) -> list[str]:
    return [_key(word) for word in _WORD.findall(name)]


def _key(word: str) -> str:
    """As the engine reads it: without regard to case, accents, look-alikes or invisible characters."""
    return word.lower() if word.isascii() else "".join(map(fold, word))
