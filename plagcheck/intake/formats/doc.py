"""Word's binary DOC, following Microsoft's [MS-DOC]. The converter loses text boxes and keeps deletions."""

import io
import re
import struct
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import olefile

from plagcheck.intake import reasons
from plagcheck.intake.formats import ocr
from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.source import Source
from plagcheck.intake.formats.visibility import SOME_COLOUR, TINY_POINTS, WHITE, Look, implied_paper

_ENCRYPTED, _SECOND_TABLE, _ONE_BYTE_TEXT = 0x100, 0x200, 0x4000_0000
_WORD_97 = 193
# Property codes
_DELETED, _VANISHED, _HALF_POINTS, _COLOUR, _NUMBERED_COLOUR = 0x0800, 0x083C, 0x4A43, 0x6870, 0x2A42
_HIGHLIGHT, _SHADING, _WHITE_NUMBER = 0x2A0C, 0xCA71, b"\x08"
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)  # by the top bits of a property's code; 0 means variable
_PAGE_SIZE = 512
# The stories stand in this order: body, footnotes, headers, macros, comments, endnotes, and text boxes
# of the body and of headers. These are the ones that we read, in the order that we read them.
_STORIES = (0, 6, 1, 5, 2, 7)
_MARKS = str.maketrans({"\r": "\n\n", "\x07": "\n\n", "\x0c": "\n\n", "\x0e": "\n\n", "\x1e": "-"})
_FIELD_MARK = re.compile("([\x13\x14\x15])")
_PARAGRAPH_END = re.compile("(?<=[\r\x07])")
# A picture's record: its type, its length, one or two ids and a tag, and then a PNG or JPEG file.
_PICTURE = re.compile(rb"[\x1d\x1e]\xf0(.{4})(?:.{16}){1,2}.(?=\x89PNG|\xff\xd8\xff)", re.DOTALL)

_State = Look | None  # None for a tracked deletion


class _Piece(NamedTuple):
    """Characters `start` to `end` of the document, which lie at `offset` in its main stream."""

    start: int
    end: int
    offset: int
    width: int


def read(source: Source, draft: Draft) -> None:
    with olefile.OleFileIO(io.BytesIO(source.data)) as container:
        main: bytes = container.openstream("WordDocument").read()
        version, flags = struct.unpack_from("<H6xH", main, 2)
        if flags & _ENCRYPTED:
            raise reasons.password()
        if version < _WORD_97:
            start, end = struct.unpack_from("<II", main, 0x18)
            _write([(main[start:end].decode("cp1252", "replace"), Look())], draft)
            return
        table: bytes = container.openstream("1Table" if flags & _SECOND_TABLE else "0Table").read()
        embedded = container.openstream("Data").read() if container.exists("Data") else b""
    pieces = _pieces(_part(main, table, 0x1A2))
    changes = _state_changes(main, _part(main, table, 0xFA))
    stories = list(pairwise(accumulate(struct.unpack_from("<8I", main, 0x4C), initial=0)))
    for story in _STORIES:
        _write(list(_runs(main, pieces, changes, *stories[story])), draft)
    ocr.read_pictures(_pictures(embedded + main), source, draft)


def _pictures(data: bytes) -> Iterator[bytes]:
    at = 0
    while found := _PICTURE.search(data, at):
        at = max(found.end(), found.end(1) + int.from_bytes(found[1], "little"))
        yield data[found.end() : at]


def _part(main: bytes, table: bytes, pointer: int) -> bytes:
    start, length = struct.unpack_from("<II", main, pointer)
    return table[start : start + length]


def _pieces(clx: bytes) -> list[_Piece]:
    at = 0
    while clx[at] == 1:  # formatting that stands before the list
        at += 3 + struct.unpack_from("<H", clx, at + 1)[0]
    count = (struct.unpack_from("<I", clx, at + 1)[0] - 4) // 12
    bounds = struct.unpack_from(f"<{count + 1}I", clx, at + 5)
    pieces = []
    for index, (start, end) in enumerate(pairwise(bounds)):
        (offset,) = struct.unpack_from("<I", clx, at + 5 + 4 * len(bounds) + 8 * index + 2)
        narrow = offset & _ONE_BYTE_TEXT
        pieces.append(_Piece(start, end, (offset ^ narrow) // 2 if narrow else offset, 1 if narrow else 2))
    return pieces


def _state_changes(main: bytes, index: bytes) -> list[tuple[int, _State]]:
    """The offsets in the main stream at which text changes its look, or is deleted."""
    count = max(0, (len(index) - 4) // 8)
    changes: list[tuple[int, _State]] = [(0, Look())]
    for number in struct.unpack_from(f"<{count}I", index, 4 * count + 4) if count else ():
        start = (number & 0x3FFFFF) * _PAGE_SIZE
        page = main[start : start + _PAGE_SIZE]
        runs = page[-1]
        for run, offset in enumerate(struct.unpack_from(f"<{runs}I", page)):
            at = 2 * page[4 * runs + 4 + run]
            state = _state(page[at + 1 : at + 1 + page[at]]) if at else Look()
            if state != changes[-1][1]:
                changes.append((offset, state))
    return changes


def _state(properties: bytes) -> _State:
    at, found = 0, {}
    while at + 2 < len(properties):
        code, first = struct.unpack_from("<HB", properties, at)
        start, at = at + 2, at + 2 + (_OPERAND_SIZES[code >> 13] or first + 1)
        found[code] = properties[start:at]
    if found.get(_DELETED, b"\0")[0] & 1:
        return None
    is_white = found.get(_COLOUR) == b"\xff\xff\xff\0" or found.get(_NUMBERED_COLOUR) == _WHITE_NUMBER
    return Look(
        vanished=bool(found.get(_VANISHED, b"\0")[0] & 1),
        tiny=0 < int.from_bytes(found.get(_HALF_POINTS, b""), "little") / 2 <= TINY_POINTS,
        ink=WHITE if is_white else None,
        shade=SOME_COLOUR if any(found.get(_HIGHLIGHT, b"")) or _SHADING in found else None,
    )


def _runs(
    main: bytes, pieces: list[_Piece], changes: list[tuple[int, _State]], start: int, end: int
) -> Iterator[tuple[str, _State]]:
    for piece in pieces:
        at = piece.offset + (max(start, piece.start) - piece.start) * piece.width
        stop = piece.offset + (min(end, piece.end) - piece.start) * piece.width
        if at < stop > len(main):
            raise reasons.damaged()
        while at < stop:
            following = bisect_right(changes, at, key=lambda change: change[0])
            until = max(at + 1, min(stop, changes[following][0])) if following < len(changes) else stop
            text = main[at:until].decode("cp1252" if piece.width == 1 else "utf-16-le", "replace")
            yield text, changes[following - 1][1]
            at = until


def _write(runs: list[tuple[str, _State]], draft: Draft) -> None:
    """Backgrounds are not read, so white text counts as hidden only among dark text."""
    paragraphs: list[list[tuple[str, Look]]] = [[]]
    for run, look in _without_field_codes(runs):
        for number, text in enumerate(_PARAGRAPH_END.split(run)):
            if number:
                paragraphs.append([])
            paragraphs[-1].append((text, look))
    for paragraph in paragraphs:
        paper = implied_paper((text.strip("\r\x07"), look) for text, look in paragraph)
        for text, look in paragraph:
            draft.write(text.translate(_MARKS), look.hiding(paper))
    draft.end_paragraph()


def _without_field_codes(runs: list[tuple[str, _State]]) -> Iterator[tuple[str, Look]]:
    """A field is a start mark, its code, a separator, the text that shows, and an end mark."""
    in_code: list[bool] = []
    for run, look in runs:
        for text in _FIELD_MARK.split(run):
            if text == "\x13":
                in_code.append(True)
            elif text == "\x14":
                in_code[-1:] = [False]
            elif text == "\x15":
                del in_code[-1:]
            elif look is not None and not any(in_code):
                yield text, look
