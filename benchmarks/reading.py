"""Reading DOCX and PDF files, beside the bare libraries in a loop on one core."""

import sys

from benchmarks import bare
from benchmarks.bench import Bench, show
from benchmarks.texts import as_documents
from plagcheck import intake

OURS = """
import pathlib, sys
from plagcheck import intake
list(intake.read([intake.File(path.name, path) for path in map(pathlib.Path, sys.argv[1:])]))
"""
BARE = """
import pathlib, sys
from benchmarks.bare import read
list(map(read, map(pathlib.Path, sys.argv[1:])))
"""


def compare(bench: Bench, files: list[intake.File]) -> None:
    assert all(isinstance(result, intake.Reading) for result in intake.read(files))
    ours = bench.call(lambda: list(intake.read(files)))
    show(
        f"{len(files)} files", ours, "lxml and PDFium", bench.call(lambda: [bare.read(f.path) for f in files])
    )
    paths = [file.path for file in files]
    ours, theirs = (bench.command(sys.executable, "-c", code, *paths) for code in (OURS, BARE))
    show(f"{len(files)} files, whole process", ours, "lxml and PDFium", theirs)


def run(bench: Bench) -> None:
    files = []
    for name, content in as_documents(bench.essays(2000)).items():
        (bench.scratch / name).write_bytes(content)
        files.append(intake.File(name, bench.scratch / name))
    compare(bench, files[:200])
    compare(bench, files)
