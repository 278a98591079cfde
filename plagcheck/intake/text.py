"""Bytes to text, and text to a form that is safe to store."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from plagcheck.intake import reasons
from plagcheck.intake.limits import Limits

_LINE_ENDS = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_UNPRINTABLE_IN_NAMES = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_WORD = 15  # on average; this bounds text in scripts that have no spaces to count


def decode(data: bytes) -> str:
    if b"\0" not in data:  # UTF-16 can pass for UTF-8
        with suppress(UnicodeDecodeError):  # valid UTF-8 outranks a page's stale <meta charset>
            return data.decode("utf-8-sig")
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise reasons.unknown_format()
    return data.decode(encoding, errors="replace").removeprefix("\ufeff")


def storable(text: str) -> str:
    """With plain newlines, and without the characters that PostgreSQL, JSON or XML reject."""
    return _UNSTORABLE.sub("", _LINE_ENDS.sub("\n", text))


def clean_name(name: str) -> str:
    if not (name.isascii() and name.isprintable()):
        name = unicodedata.normalize("NFC", _UNPRINTABLE_IN_NAMES.sub("\ufffd", name))
    return name


def shortened(name: str, longest: int) -> str:
    return name if len(name) <= longest else f"{name[: longest // 2]}…{name[-longest // 2 :]}"


def suffix(name: str) -> str:
    """The extension in lower case, without its dot."""
    _, dot, extension = name.rpartition(".")
    return extension.lower() if dot and "/" not in extension else ""


def numbered(names: Iterable[str]) -> Iterator[str]:
    """The names, with a second `essay.docx` as `essay (2).docx`."""
    taken: set[str] = set()
    numbers: Counter[str] = Counter()
    for original in names:
        name, cut = original, len(original) - (len(extension) + 1 if (extension := suffix(original)) else 0)
        while name in taken:
            numbers[original] += 1
            name = f"{original[:cut]} ({numbers[original] + 1}){original[cut:]}"
        taken.add(name)
        yield name


def check_length(text: str, limits: Limits) -> None:
    if len(text) > limits.words and (
        len(text) > limits.words * _LONGEST_WORD or len(text.split(None, limits.words)) > limits.words
    ):
        raise reasons.over_limit("words", limits)
