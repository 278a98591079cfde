"""RTF, PPT and EPUB, through anydoc's document model. Its hosted OCR is never used."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import anydoc

from plagcheck.intake import reasons
from plagcheck.intake.formats import ocr, rtf
from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.source import Source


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
    read(replace(source, data=rtf.prepared(data)), draft)


def _blocks(blocks: Iterable[anydoc.Block], draft: Draft) -> None:
    for block in blocks:
        rtf.write("".join(_texts(block.content or ())) + (block.text or ""), draft)
        draft.end_paragraph()
        _blocks(block.blocks or (), draft)
        for item in block.list.items if block.list else ():
            _blocks(item.blocks, draft)
        for row in block.table.grid if block.table else ():
            _blocks((inner for slot in row if slot.cell for inner in slot.cell.blocks), draft)


def _texts(inlines: Iterable[anydoc.Inline]) -> Iterator[str]:
    for inline in inlines:
        yield "\n" if inline.kind == "line_break" else inline.text or ""
        yield from _texts(inline.content or ())
