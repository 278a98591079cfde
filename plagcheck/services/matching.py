"""Finding rows by what somebody typed.

These spell out each letter's forms in a regular expression. SQLite, and PostgreSQL in the C locale,
know the letter case of ASCII only.
"""

import re
import unicodedata
from collections import defaultdict
from functools import cache, reduce
from operator import or_

from django.db.models import Q

ACCENTS = "\u0300-\u036f"
LATIN_LETTERS = [*range(0xC0, 0x250), *range(0x1E00, 0x1F00)]


def same_letters(field: str, typed: str) -> Q:
    return Q(**{f"{field}__iregex": f"^{''.join(map(either_case, typed))}$"})


def has_words(typed: str, *fields: str) -> Q:
    """Each word is in one of the fields, whatever the order, letter case or Latin accents."""
    words = typed.replace(",", " ").split()
    return Q(*(reduce(or_, (Q(**{f"{f}__iregex": pattern(word)}) for f in fields)) for word in words))


def pattern(word: str) -> str:
    parts = []
    for letter in unicodedata.normalize("NFC", word):
        family = accented_forms().get(bare(letter))
        parts.append(f"[{bare(letter)}{family}][{ACCENTS}]*" if family else either_case(letter))
    return "".join(parts)


def either_case(letter: str) -> str:
    forms = sorted({letter, letter.lower(), letter.upper()})
    return f"[{''.join(forms)}]" if len(forms) == 2 == len("".join(forms)) else re.escape(letter)


def bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter.lower())[0]


@cache
def accented_forms() -> dict[str, str]:
    forms: dict[str, str] = defaultdict(str)
    for letter in filter(str.isalpha, map(chr, LATIN_LETTERS)):
        forms[bare(letter)] += letter
    return dict(forms)
