"""A reader that hangs, crashes or outgrows its memory costs only its own file."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from plagcheck.intake import File, Limits, Reading, children, read, reasons
from plagcheck.intake.limits import MB
from tests.intake.making import ESSAY, WORD_XML, every_format, read_all, stored, word_xml, zipped

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Needs Linux's memory caps and pipes")
PAGE = "<p>Fine</p>"


@pytest.fixture
def endless(tmp_path):
    """A file that blocks whoever opens it, as a parser's endless loop would."""
    os.mkfifo(path := tmp_path / "endless")
    return File("endless.docx", path)


@on_linux
def test_a_reader_that_hangs(tmp_path, endless):
    with children.Children(Limits(read_seconds=1)) as pool:
        hanging = [pool.submit("text", endless) for _ in range(2)]
        fine = pool.submit("text", stored(tmp_path, "a.html", PAGE))
        assert all("PLAGCHECK_MAX_READ_SECONDS" in future.exception().reason for future in hanging)
        assert fine.result()[0] == "Fine"


@on_linux
def test_a_reader_that_crashes(tmp_path, endless, monkeypatch):
    started = []
    start = children._start
    monkeypatch.setattr(children, "_start", lambda limits: started.append(start(limits)) or started[-1])
    with children.Children(Limits()) as pool:
        crashing = pool.submit("text", endless)
        with endless.path.open("wb"):  # returns once the child has the file open
            started[0].send_signal(signal.SIGSEGV)
            assert crashing.exception().reason == reasons.crashed(Limits()).reason
        assert pool.submit("text", stored(tmp_path, "a.html", PAGE)).result()[0] == "Fine"


@on_linux
def test_a_busy_child_ends_with_its_parent(endless):
    script = (
        "import pathlib, sys; from plagcheck.intake import File, Limits, children; "
        "children.Children(Limits()).submit('text', File('a', pathlib.Path(sys.argv[1]))).result()"
    )
    with subprocess.Popen([sys.executable, "-c", script, endless.path]) as parent:
        pipe = os.open(endless.path, os.O_WRONLY)
        parent.kill()
    with pytest.raises(BrokenPipeError):  # nobody is reading any more
        for _ in range(1000):
            os.write(pipe, b"x")
            time.sleep(0.02)
    os.close(pipe)


@on_linux
def test_oversized_input_under_a_memory_cap(tmp_path):
    def bomb(part, megabytes):
        return zipped({part: f"<w:document {WORD_XML}>{'<w:p/>' * (megabytes * MB // 6)}</w:document>"})

    files = {
        "declared.docx": bomb("word/document.xml", 70),
        "parsed.docx": bomb("word/document.xml", 20),
        "parsed.pptx": bomb("ppt/presentation.xml", 20),
        "parsed.odt": zipped({"mimetype": "", "content.xml": f"<a>{'<b/>' * 5 * MB}</a>"}),
        "tags.html": "<br>" * 3 * MB,
        "fine.html": PAGE,
    }
    *refusals, fine = read_all(tmp_path, files, limits=Limits(read_bytes=256 * MB))
    assert ["memory" in refusal.reason for refusal in refusals] == [True] * 5, refusals
    assert fine == Reading("Fine")


def test_deep_nesting_gives_a_reason_or_the_text(tmp_path):
    files = {"a.docx": word_xml("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "a.html": "<span>" * 5000 + "Deep"}
    refusal, reading = read_all(tmp_path, files)
    assert (refusal.cause, reading.text) == ("damaged", "Deep")


def test_too_many_words_or_bytes(tmp_path):
    files = every_format() | {"chinese.txt": "字" * 1000}
    assert {refusal.cause for refusal in read_all(tmp_path, files, limits=Limits(words=50))} == {"limit"}
    assert {refusal.cause for refusal in read_all(tmp_path, files, limits=Limits(file_bytes=50))} == {"limit"}
    assert read_all(tmp_path, {"a.txt": ESSAY}, limits=Limits(words=len(ESSAY.split()))) == [Reading(ESSAY)]


def test_results_keep_their_order_and_a_missing_file_is_a_refusal(tmp_path):
    files = [stored(tmp_path, "a.html" if n % 3 else "a.txt", str(n)) for n in range(200)]
    *readings, missing = read([*files, File("gone.txt", tmp_path / "gone")])
    assert [reading.text for reading in readings] == [str(n) for n in range(200)]
    assert "could not be opened" in missing.reason


def test_a_students_python_file_in_the_working_folder_is_not_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("json.py").write_text("raise SystemExit")
    assert read_all(tmp_path, {"a.html": PAGE}) == [Reading("Fine")]


def test_intake_loads_no_heavy_library():
    script = "import sys, plagcheck.intake.child; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"django", "sklearn", "similarity", "numpy", "lxml", "pypdfium2"} & set(loaded.split())
