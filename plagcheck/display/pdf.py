"""Typesetting a report. All text reaches Typst as JSON strings, so none of it can act as markup."""

import json
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import typst

import similarity
from plagcheck.display import papers
from plagcheck.display.comparison import Work
from plagcheck.display.papers import QUIET, Paragraph, Piece
from plagcheck.display.stretches import stretches

Json = dict[str, Any]
TEMPLATE = Path(__file__).with_name("case_report.typ")
GAP = " […] "

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_TOO_WIDE = re.compile(r"[!-~À-ӿ•]{30}(?=\S)")


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


def typeset(content: Json) -> bytes:
    inputs = {"content": json.dumps(_printable(content), ensure_ascii=False)}
    return typst.compile(TEMPLATE.read_bytes(), font_paths=_fonts(), sys_inputs=inputs)


def _printable(value: Any) -> Any:
    """With no control characters, and no word so long that it runs off the page."""
    if isinstance(value, dict):
        return {key: _printable(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_printable(inner) for inner in value]
    if isinstance(value, str):
        return _TOO_WIDE.sub("\\g<0>\N{ZERO WIDTH SPACE}", _CONTROL.sub(" ", value))
    return value


def prose(paragraphs: Iterable[Paragraph]) -> list[Json]:
    return [
        {"rtl": _is_right_to_left(paragraph), "pieces": [_piece(piece) for piece in paragraph.pieces]}
        for paragraph in paragraphs
    ]


def excerpt(work: Work, side: similarity.Side, hue: str) -> list[Json]:
    """One side of a passage and nothing around it, or between its stretches."""
    content, text = work.by_key[side.document].content, ""
    changed: list[similarity.Span] = []
    for start, end in stretches(side):
        if text:
            changed.append((len(text), len(text) + len(GAP)))
            text += GAP
        shift = len(text) - start
        changed += [(a + shift, b + shift) for a, b in side.changed if start <= a and b <= end]
        text += content[start:end]
    whole = papers.Highlight(similarity.Side("", 0, len(text), side.words, changed), 0, hue)
    paragraphs = papers.paragraphs(papers.Paper("", "", text), [whole])
    for piece in (piece for paragraph in paragraphs for piece in paragraph.pieces):
        piece.opens, piece.closes = [], []
    return prose(paragraphs)


def _is_right_to_left(paragraph: Paragraph) -> bool:
    directions = (unicodedata.bidirectional(letter) for piece in paragraph.pieces for letter in piece.text)
    return next((direction != "L" for direction in directions if direction in ("L", "R", "AL")), False)


def _piece(piece: Piece) -> Json:
    hue = piece.highlights[0].hue if piece.highlights else None
    is_grey = hue == QUIET or piece.region == "handout" or bool(piece.region and not hue)
    return {
        "text": piece.text,
        "hue": None if is_grey else hue,
        "grey": is_grey,
        "opens": [highlight.number for highlight in piece.opens],
        "closes": [highlight.number for highlight in piece.closes],
        "changed": piece.is_changed and not is_grey,
        "term": bool(piece.terms),
        "page": piece.page,
    }
