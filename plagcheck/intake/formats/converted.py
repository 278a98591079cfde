"""RTF, PPT and EPUB, through anydoc's document model. Its hosted OCR is never used."""

import re
from collections.abc import Iterable
from dataclasses import replace

import anydoc

from plagcheck.intake import reasons
from plagcheck.intake.formats import ocr
from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.source import Source

_RTF_TOKEN = re.compile(rb"\\([a-zA-Z]+)(-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_RTF_CHARACTERS = re.compile(rb"u|tab|line|par|[lr](?:dbl)?quote|e[mn](?:dash|space)|bullet")


def read(source: Source, draft: Draft) -> None:
    try:
        document = anydoc.to_document(source.data)
    except anydoc.EncryptedError as error:
        raise reasons.password() from error
    except anydoc.ResourceLimitError as error:
        raise reasons.Unreadable(
            "limit", "It is too large or complex inside. Ask for it as a PDF."
        ) from error
    _blocks(document.blocks, draft)
    for note in document.notes:
        _blocks(note.blocks, draft)
    ocr.read_pictures((asset.data for asset in document.assets), source, draft)


def read_rtf(source: Source, draft: Draft) -> None:
    data = source.data.lstrip()
    bare = re.sub(rb"\\[\\{}]", b"", data)
    # The converter would give half an essay in silence.
    draft.is_cut_off = bare.count(b"{") > bare.count(b"}") and not re.search(rb"\\bin\d", bare)
    read(replace(source, data=_without_deletions(data) if b"\\deleted" in data else data), draft)


def _without_deletions(rtf: bytes) -> bytes:
    """Drop the characters under \\deleted, which lasts until its group ends or it is switched off."""
    kept, deleted, at = [], [False], 0
    while token := _RTF_TOKEN.match(rtf, at):
        text, word, number = token[0], token[1], token[2]
        at = token.end()
        if text == b"{":
            deleted.append(deleted[-1])
        elif text == b"}":
            deleted = deleted[:-1] or [False]
        elif word in (b"deleted", b"plain"):
            deleted[-1] = word == b"deleted" and number != b"0"
        elif word == b"bin":
            at += max(0, int(number or 0))
            text = rtf[token.start() : at]
        elif deleted[-1] and text != b"\\*" and (not word or _RTF_CHARACTERS.fullmatch(word)):
            continue
        kept.append(text)
    return b"".join(kept)


def _blocks(blocks: Iterable[anydoc.Block], draft: Draft) -> None:
    for block in blocks:
        _inlines(block.content or (), draft)
        draft.add(block.text or "")
        draft.end_paragraph()
        _blocks(block.blocks or (), draft)
        for item in block.list.items if block.list else ():
            _blocks(item.blocks, draft)
        for row in block.table.grid if block.table else ():
            _blocks((inner for slot in row if slot.cell for inner in slot.cell.blocks), draft)


def _inlines(inlines: Iterable[anydoc.Inline], draft: Draft) -> None:
    for inline in inlines:
        draft.add("\n" if inline.kind == "line_break" else inline.text or "")
        _inlines(inline.content or (), draft)
