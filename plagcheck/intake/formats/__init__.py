"""One reader for each format. They run in a child process, and load their libraries when first used."""

import io
from collections.abc import Callable
from functools import partial
from importlib import import_module

from plagcheck.intake import kinds, reasons
from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.source import Source
from plagcheck.intake.reasons import Unreadable
from plagcheck.intake.records import Reading
from plagcheck.intake.text import check_length, storable, suffix

_READERS = {  # kind: module and function
    "docx": ("docx", "read"),
    "pptx": ("pptx", "read"),
    "odf": ("odf", "read"),
    "flat_odf": ("odf", "read_flat"),
    "doc": ("doc", "read"),
    "pdf": ("pdf", "read"),
    "rtf": ("converted", "read_rtf"),
    "ppt": ("converted", "read"),
    "epub": ("converted", "read"),
    "html": ("html", "read"),
    "mhtml": ("html", "read_mhtml"),
    "markdown": ("html", "read_markdown"),
    "latex": ("latex", "read"),
    "image": ("ocr", "read"),
    "workbook": ("tables", "read"),
}
_REFUSALS: dict[str, Callable[[], Unreadable]] = {
    "apple": reasons.apple_document,
    "google_link": reasons.google_link,
    "link": reasons.link,
    "encrypted": reasons.password,
    "damaged": reasons.damaged,
    "unknown": reasons.unknown_format,
    "package": reasons.unknown_format,
    "email": partial(reasons.unsupported, "a saved email", "Save its attachment or its text, and add that."),
    "heic": partial(reasons.unsupported, "a photo in Apple's HEIC format", "Ask for it as a JPEG or PDF."),
    "media": partial(reasons.unsupported, "sound or video", "Ask for the script as a document."),
    "archive": partial(reasons.unsupported, "an archive other than a zip", "Unpack it and add its folder."),
    "zip": partial(reasons.unsupported, "a zip of files and not one document", "Unpack it first."),
}
_OLE_STREAMS = {
    "EncryptedPackage": "encrypted",
    "EncryptedSummary": "encrypted",
    "WordDocument": "doc",
    "PowerPoint Document": "ppt",
    "Workbook": "workbook",
    "Book": "workbook",
}
_SHORTEST_MISNAMED = 40  # characters


def read_document(source: Source) -> Reading:
    kind = kind_of(source)
    if kind == "text":  # as it was typed, so that offsets fit the file itself
        reading = Reading(storable(source.text))
        if not reading.text.strip():
            raise reasons.no_text()
    else:
        draft = Draft()
        write(kind, source, draft)
        reading = draft.finish()
    check_length(reading.text, source.limits)
    return reading


def write(kind: str, source: Source, draft: Draft) -> None:
    """Add a document of this kind to the draft."""
    if kind == "text":
        draft.add(source.text)
    elif kind in _REFUSALS:
        raise _REFUSALS[kind]()
    else:
        module, function = _READERS[kind]
        getattr(import_module(f"{__name__}.{module}"), function)(source, draft)


def kind_of(source: Source) -> str:
    head, extension = source.data[: kinds.HEAD], suffix(source.name)
    kind = kinds.binary_kind(head)
    if kind == "zip":
        return kinds.package_kind(set(source.archive.namelist()), source.name) or "zip"
    if kind == "ole":
        import olefile

        with olefile.OleFileIO(io.BytesIO(source.data)) as container:
            return next((kind for name, kind in _OLE_STREAMS.items() if container.exists(name)), "unknown")
    if kind:
        return kind
    if b"%PDF-" in head[:1024] and b"%%EOF" in source.data[-1024:]:  # viewers allow junk before the header
        return "pdf"
    if extension in kinds.APPLE_SUFFIXES:
        return "apple"
    if extension == "webloc":
        return "link"
    if extension == "eml":  # its body could pass for a web page, and the attached essay go unread
        return "email"
    claims_a_format = extension in kinds.BINARY_SUFFIXES
    try:
        text = source.text
    except Unreadable:
        return "damaged" if claims_a_format else "unknown"
    # Text under such a name is read, unless it is an error message or a PDF that has lost its header.
    if claims_a_format and (0 < len(text.strip()) < _SHORTEST_MISNAMED or "endobj" in text):
        return "damaged"
    return kinds.text_kind(text, source.name)
