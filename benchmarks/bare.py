"""The least that the bare libraries need to get text out of DOCX and PDF."""

import zipfile
from pathlib import Path

import pypdfium2
from lxml import etree


def read(path: Path) -> str:
    if path.suffix == ".pdf":
        return "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
    with zipfile.ZipFile(path) as package:
        return "".join(etree.fromstring(package.read("word/document.xml")).itertext())
