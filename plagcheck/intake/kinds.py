"""What a file is, judged by its content. The extension only tells kinds of text apart."""

import re
from collections.abc import Collection

from plagcheck.intake.text import suffix

HEAD = 2048  # bytes that are enough to tell

_SIGNATURES = re.compile(
    rb"(?P<zip>PK(?:\x03\x04|\x05\x06|\x07\x08))"
    rb"|(?P<ole>\xd0\xcf\x11\xe0)"
    rb"|(?P<rtf>\s*\{\\rtf)"
    rb"|(?P<pdf>\s*%PDF-)"
    rb"|(?P<image>\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|BM.{4}\x00{4}|RIFF.{4}WEBP|\x00{3}.ftypavif)"
    rb"|(?P<heic>\x00{3}.ftyp(?:hei[cx]|mif1))"
    rb"|(?P<media>\x00{3}.ftyp|RIFF.{4}(?:WAVE|AVI )|ID3[\x02-\x04]|OggS\x00|\x1aE\xdf\xa3)"
    rb"|(?P<archive>Rar!\x1a|7z\xbc\xaf|\x1f\x8b|\xfd7zXZ|BZh\d1AY|.{257}ustar {0,2}\x00)",
    re.DOTALL,
)
_MARKUP = re.compile(
    r"\s*(?:(?P<html>(?:<\?xml[^>]*>\s*)?(?:<!--(?:(?!-->).)*-->\s*)*<(?:!doctype\s+html|html|head|body)\b)"
    r"|(?P<flat_odf><\?xml[^>]*>\s*<office:document\b)"
    r"|(?P<latex>(?:%[^\n]*\n\s*)*\\documentclass\b)"
    r"|(?P<mhtml>(?:(?:From|Subject|Date|Message-ID|Snapshot-Content-Location):[^\n]*\n)*MIME-Version:)"
    r"|(?P<link>\[InternetShortcut\])"
    r'|(?P<google_link>\{[^{}]*"doc_id"\s*:))',
    re.DOTALL | re.IGNORECASE,
)
_TEXT_KINDS = {
    "html": ("html", "htm", "xhtml"),
    "markdown": ("md", "markdown"),
    "latex": ("tex", "latex"),
    "google_link": ("gdoc", "gslides", "gsheet"),
    "link": ("url", "webloc"),
    "email": ("eml",),
}
_BY_SUFFIX = {extension: kind for kind, extensions in _TEXT_KINDS.items() for extension in extensions}
_PACKAGE_PARTS = {
    "word/document.xml": "docx",
    "ppt/presentation.xml": "pptx",
    "xl/workbook.xml": "workbook",
    "xl/workbook.bin": "workbook",
    "META-INF/container.xml": "epub",
    "Index/Document.iwa": "apple",
    "buildVersionHistory.plist": "apple",
    "Metadata/BuildVersionHistory.plist": "apple",
}
APPLE_SUFFIXES = ("pages", "key", "numbers")
BINARY_SUFFIXES = ("docx", "doc", "pdf", "odt", "pptx", "ppt", "epub", "xlsx", "zip", "png", "jpg", "jpeg")


def binary_kind(head: bytes) -> str | None:
    found = _SIGNATURES.match(head)
    return found and found.lastgroup


def text_kind(text: str, name: str) -> str:
    found = _MARKUP.match(text, 0, HEAD)
    return (found and found.lastgroup) or _BY_SUFFIX.get(suffix(name), "text")


def package_kind(members: Collection[str], name: str) -> str | None:
    """Which kind of document a zip is, or None when it is just a zip of files."""
    for part, kind in _PACKAGE_PARTS.items():
        if part in members:
            return kind
    if "content.xml" in members and ("mimetype" in members or "META-INF/manifest.xml" in members):
        return "odf"
    if "[Content_Types].xml" in members:
        return "docx" if any(member.startswith("word/") for member in members) else "package"
    return "apple" if suffix(name) in APPLE_SUFFIXES else None
