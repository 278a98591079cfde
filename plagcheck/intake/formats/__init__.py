"""One reader per format."""

from plagcheck.intake import kinds, reasons
from plagcheck.intake.records import Reading
from plagcheck.intake.text import decode, storable


def read_document(source):
    kind = kinds.binary_kind(source.data)
    if kind == "pdf":
        import pypdfium2

        text = "\n\n".join(p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(source.data))
    elif kind:
        import anydoc

        text = anydoc.to_markdown_bytes(source.data)
    else:
        text = decode(source.data)
    if not text.strip():
        raise reasons.no_text()
    return Reading(storable(text))


read_tables = read_roster = None
