"""Finding rows by what somebody typed.

These spell out each letter's forms in a regular expression. SQLite, and PostgreSQL in the C locale,
know the letter case of ASCII only.
"""

import re
import unicodedata
from collections import defaultdict
from functools import cache, reduce
from operator import or_
from typing import Any

from django.db.models import Func, IntegerField, Q
from django.db.models.functions import Length
from django.db.models.lookups import GreaterThan

ACCENTS = "\u0300-\u036f"
LATIN_LETTERS = [*range(0xC0, 0x250), *range(0x1E00, 0x1F00)]


def same_letters(field: str, typed: str) -> Q:
    return Q(**{f"{field}__iregex": f"^{''.join(map(either_case, typed))}$"})


class ByteLength(Func):
    function = "OCTET_LENGTH"
    output_field = IntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="LENGTH(CAST(%(expressions)s AS BLOB))", **context)


def has_words(typed: str, *fields: str) -> Q:
    """Each word is in one of the fields, whatever the order, letter case or Latin accents."""
    words = unicodedata.normalize("NFC", typed).replace(",", " ").split()
    return Q(*(reduce(or_, (has_word(word, field) for field in fields)) for word in words))


def has_word(word: str, field: str) -> Q:
    # SQLite calls back into Python for a regular expression, so plain ASCII is spared that.
    plain = "".join(bare(letter) if bare(letter) in accented_forms() else letter for letter in word)
    is_not_ascii = Q(GreaterThan(ByteLength(field), Length(field)))
    return Q(**{f"{field}__icontains": plain}) | is_not_ascii & Q(**{f"{field}__iregex": pattern(word)})


def pattern(word: str) -> str:
    parts = []
    for letter in word:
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
