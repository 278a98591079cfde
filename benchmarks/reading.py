"""Reading DOCX and PDF files, beside the bare libraries in a loop on one core."""

import zipfile
from pathlib import Path

import pypdfium2
from lxml import etree

from benchmarks.bench import Bench, show
from benchmarks.texts import as_documents
from plagcheck import intake


def bare(path: Path) -> str:
    if path.suffix == ".pdf":
        return "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
    with zipfile.ZipFile(path) as package:
        return "".join(etree.fromstring(package.read("word/document.xml")).itertext())


def compare(bench: Bench, files: list[intake.File]) -> None:
    assert all(isinstance(result, intake.Reading) for result in intake.read(files))
    ours = bench.call(lambda: list(intake.read(files)))
    show(f"{len(files)} files", ours, "lxml and PDFium", bench.call(lambda: [bare(f.path) for f in files]))


def run(bench: Bench) -> None:
    files = []
    for name, content in as_documents(bench.essays(2000)).items():
        (bench.scratch / name).write_bytes(content)
        files.append(intake.File(name, bench.scratch / name))
    compare(bench, files[:200])
    compare(bench, files)
