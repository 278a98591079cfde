"""What the RTF converter does not know: tracked deletions, and text that nobody can see."""

import re
from typing import NamedTuple

from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.visibility import TINY_POINTS, WHITE, Colour, Look, Paper, is_light

_TOKEN = re.compile(rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_CHARACTERS = re.compile(rb"u|tab|[lr](?:dbl)?quote|e[mn](?:dash|space)|bullet")
_NOT_PROSE = (b"fonttbl", b"colortbl", b"stylesheet", b"info", b"pict", b"fldinst", b"listtext", b"xe", b"tc")
_COLOUR_TABLE = re.compile(rb"\\colortbl([^}]*)")
_BACKDROP = re.compile(rb"\\shpfblwtxt1|\\\*\\background(?!.{0,400}16777215)", re.DOTALL)

# Hidden text passes through the converter between characters for private use.
_TAKES_ROOM, _TAKES_NONE, _END = "\uf8f0\uf8f1\uf8f2"
_MARKED = re.compile(f"([{_TAKES_ROOM}{_TAKES_NONE}])([^{_TAKES_ROOM}-{_END}]*){_END}?|{_END}")


class _State(NamedTuple):
    """What a control word sets until its group ends."""

    look: Look = Look()
    is_deleted: bool = False
    is_prose: bool = True
    shade: Colour | None = None  # of the paragraph
    in_table: bool = False


def prepared(rtf: bytes) -> bytes:
    """Without the deleted characters, and with the hidden ones marked for `write`."""
    colours = _colours(rtf)
    light = b"".join(b"|cf%d" % number for number, colour in colours.items() if is_light(colour))
    if not re.search(rb"\\(?:deleted|v|fs[1-6]" + light + rb")(?![a-z\d])|\\(?:v|deleted)1", rtf):
        return rtf
    page: Paper = None if _BACKDROP.search(rtf) else WHITE
    kept, states, at, row_is_dark, marked_as = [], [_State()], 0, False, None
    while token := _TOKEN.match(rtf, at):
        text, word, number, state, hiding = token[0], token[1], int(token[2] or 1), states[-1], None
        at = token.end()
        if text == b"{":
            states.append(state)
        elif text == b"}":
            states = states[:-1] or [_State()]
        elif text == b"\\*" or word in _NOT_PROSE:
            states[-1] = state._replace(is_prose=False)
        elif word == b"bin":
            at += max(0, number)
            text = rtf[token.start() : at]
        elif word in (b"trowd", b"clcbpat"):
            row_is_dark = word == b"clcbpat" and (row_is_dark or not is_light(colours.get(number, WHITE)))
        elif state.is_deleted and (not word or word in (b"par", b"line") or _CHARACTERS.fullmatch(word)):
            continue
        elif word and not _CHARACTERS.fullmatch(word):
            states[-1] = _restyled(state, word, number, colours)
        elif state.is_prose:
            hiding = state.look.hiding(state.shade or (None if state.in_table and row_is_dark else page))
        if hiding != marked_as:
            kept.append(_mark(_END if hiding is None else _TAKES_ROOM if hiding else _TAKES_NONE))
            marked_as = hiding
        kept.append(text)
    return b"".join(kept)


def write(text: str, draft: Draft) -> None:
    """Add what the converter made of a prepared document."""
    at = 0
    for found in _MARKED.finditer(text):
        if found.start() > at:
            draft.add(text[at : found.start()])
        draft.write(found[2] or "", found[1] == _TAKES_ROOM)
        at = found.end()
    draft.add(text[at:])


def _mark(character: str) -> bytes:
    return b"{\\uc0\\u%d }" % (ord(character) - 0x10000)


def _colours(rtf: bytes) -> dict[int, Colour]:
    table, colours = _COLOUR_TABLE.search(rtf), {}
    for number, entry in enumerate(table[1].split(b";")[:1000] if table else ()):
        if len(parts := re.findall(rb"\\(?:red|green|blue)(\d{1,3})", entry)) == 3:
            colours[number] = int(parts[0]), int(parts[1]), int(parts[2])
    return colours


def _restyled(state: _State, word: bytes, number: int, colours: dict[int, Colour]) -> _State:
    look = state.look
    match word:
        case b"plain":
            return state._replace(look=Look(), is_deleted=False)
        case b"pard":
            return state._replace(shade=None, in_table=False)
        case b"deleted":
            return state._replace(is_deleted=bool(number))
        case b"intbl":
            return state._replace(in_table=True)
        case b"cbpat":
            return state._replace(shade=colours.get(number))
        case b"v":
            look = look._replace(vanished=bool(number))
        case b"fs":
            look = look._replace(tiny=0 < number / 2 <= TINY_POINTS)
        case b"cf":
            look = look._replace(ink=colours.get(number) if number else None)
        case b"highlight":
            look = look._replace(highlight=colours.get(number) if number else None)
        case b"cb" | b"chcbpat":
            look = look._replace(shade=colours.get(number) if number else None)
        case _:
            return state
    return state._replace(look=look)
