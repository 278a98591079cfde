"""What each character stands for once case, accents and disguises are set aside."""

import unicodedata
from enum import IntEnum
from functools import lru_cache

import regex


class Kind(IntEnum):
    GAP = 0
    LETTER = 1  # of a script that puts spaces between words
    IDEOGRAPH = 2
    SYLLABLE = 3  # of a script that does not: kana, Thai, Lao, Khmer, Burmese
    SIGN = 4  # belongs to the syllable before it
    LEADING_VOWEL = 5  # belongs to the syllable after it


APOSTROPHES = "'’ʼ`´"
BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"  # Hangul fillers: letters to Unicode, spaces to the eye

# Small letters that pass for a Latin one, or whose capitals do.
_IMITATIONS = {
    "a": "аαɑᴀ",
    "b": "вβʙᏼ",
    "c": "сϲᴄⲥ",
    "d": "ԁᴅ",
    "e": "еεᴇҽ",
    "f": "ꜰϝ",
    "g": "ɡɢԍց",
    "h": "нһηʜհ",
    "i": "іιıɩɪӏ",
    "j": "јϳᴊȷ",
    "k": "кκᴋ",
    "l": "ʟǀ",
    "m": "мμᴍ",
    "n": "νɴո",
    "o": "оοօᴏⲟ",
    "p": "рρᴘⲣ",
    "q": "ԛզ",
    "r": "ʀ",
    "s": "ѕꜱ",
    "t": "тτᴛ",
    "u": "ᴜս",
    "v": "ѵᴠ",
    "w": "ԝѡᴡ",
    "x": "хχ",
    "y": "уүυγʏ",
    "z": "ζᴢ",
}
LOOK_ALIKES = {fake: latin for latin, fakes in _IMITATIONS.items() for fake in fakes}
# These imitate another letter than their capitals do, so they change only beside Latin letters.
AMONG_LATIN = {"ν": "v", "υ": "u", "η": "n", "ϲ": "c", "σ": "o", "г": "r", "п": "n", "ь": "b"}
_SPELLINGS = str.maketrans(LOOK_ALIKES | {"ى": "ي", "ی": "ي", "ک": "ك", "ة": "ه", "ٱ": "ا"})

_UNSEEN = regex.compile(
    r"[\p{Default_Ignorable_Code_Point}\p{Cf}\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\u0640"
    r"[\p{Mn}&&[\p{scx=Arabic}\p{scx=Hebrew}]]]",
    regex.V1,
)
_WORDLIKE = regex.compile(r"[\p{L}\p{M}\p{Nd}\p{Nl}]+")
_UNSPACED = regex.compile(r"[\p{Line_Break=SA}\p{Hiragana}\p{Katakana}ー\u3099\u309a]")
_IDEOGRAPH = regex.compile(r"\p{Han}")
_SIGN = regex.compile(r"[\p{M}ะาๅະາー]")
_LEADING_VOWEL = regex.compile(r"\p{Logical_Order_Exception}")


@lru_cache(maxsize=1 << 16)
def fold(character: str) -> str:
    """The letters that a character is matched as: none if it is unseen, a space if it parts words."""
    if character in BLANK_LETTERS or character in APOSTROPHES or character in "™℠":
        return " "
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    plain = _UNSEEN.sub("", plain).translate(_SPELLINGS)
    if plain.isdecimal():
        return "".join(str(int(digit)) for digit in plain)
    return plain if not plain or _WORDLIKE.fullmatch(plain) else " "


@lru_cache(maxsize=1 << 16)
def kind_of(letter: str) -> Kind:
    """How a folded character takes part in words."""
    if letter == " ":
        return Kind.GAP
    if _IDEOGRAPH.match(letter):
        return Kind.IDEOGRAPH
    if not _UNSPACED.match(letter):
        return Kind.LETTER
    if _SIGN.match(letter):
        return Kind.SIGN
    return Kind.LEADING_VOWEL if _LEADING_VOWEL.match(letter) else Kind.SYLLABLE
