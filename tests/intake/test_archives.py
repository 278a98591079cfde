import struct
import zipfile

import pytest

from plagcheck.intake import Limits, unpack
from tests.intake.making import ESSAY, stored, word_file, zipped


def opened(tmp_path, contents, **limits):
    files = [stored(tmp_path, name, content) for name, content in contents.items()]
    found, refusals = unpack(files, tmp_path / "scratch", limits=Limits(**limits))
    return [file.name for file in found], {refusal.file: refusal.reason for refusal in refusals}


def test_zips_are_known_by_content_and_litter_is_skipped(tmp_path):
    litter = ["__MACOSX/a/b.txt", "a/._b.txt", ".DS_Store", "a/THUMBS.DB", "~$essay.docx", ".git/config"]
    inner = zipped({"essay.zip": word_file(ESSAY), **dict.fromkeys(litter, "x")})
    assert opened(tmp_path, {"download": zipped({"a\\inner.dat": inner}), "Thumbs.db": "x"}) == (
        ["download/a/inner.dat/essay.zip"],
        {},
    )


def test_a_name_is_never_used_as_a_path(tmp_path):
    names, _ = opened(tmp_path, {"a.zip": zipped({"../../outside.txt": "x", "/rooted.txt": "y"})})
    assert names == ["a.zip/outside.txt", "a.zip/rooted.txt"]
    assert not list(tmp_path.rglob("*.txt")) and len(list((tmp_path / "scratch").iterdir())) == 2


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Chloé Martin/rédaction.txt", "utf-8"),
        ("Chloé Martin/rédaction.txt", "cp850"),
        ("Jörg Müller.txt", "cp437"),
        ("Иванова Мария/сочинение.txt", "cp866"),
        ("山田太郎/作文の宿題.txt", "cp932"),
    ],
)
def test_names_stored_without_the_utf8_flag(tmp_path, name, encoding):
    raw = name.encode(encoding)
    archive = zipped({"?" * len(raw): "x"}).replace(b"?" * len(raw), raw)
    assert opened(tmp_path, {"a.zip": archive})[0] == [f"a.zip/{name}"]


def test_what_cannot_be_unpacked_is_listed(tmp_path):
    locked = bytearray(zipped({"locked.txt": "x"}))
    struct.pack_into("<H", locked, locked.index(b"PK\1\2") + 8, 1)
    members = {"Ana/a.txt": "x", "Ben/": "", "Dev/": "", "Dev/.DS_Store": "x", "Finn.pages/Index.zip": "x"}
    names, reasons = opened(
        tmp_path,
        {
            "class.zip": zipped(members),
            "locked.zip": bytes(locked),
            "cut.zip": zipped(members)[:-30],
            "flipped.zip": zipped({"a.txt": "right"}, zipfile.ZIP_STORED).replace(b"right", b"wrong"),
            "empty.zip": zipped({}),
        },
    )
    assert names == ["class.zip/Ana/a.txt"]
    expected = {
        "class.zip/Ben": "no files",
        "class.zip/Dev": "no files",
        "class.zip/Finn.pages": "Apple Pages",
        "locked.zip/locked.txt": "password",
        "cut.zip": "damaged",
        "flipped.zip/a.txt": "damaged",
        "empty.zip": "no files",
    }
    assert reasons.keys() == expected.keys()
    assert all(words in reasons[name] for name, words in expected.items())


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)}) if depth > 1 else zipped({"a.txt": "x"})


@pytest.mark.parametrize(
    ("limit", "value", "content"),
    [
        ("file_bytes", 1000, "x" * 1001),
        ("file_bytes", 1000, zipped({"a.txt": "x" * 1001})),
        ("upload_bytes", 1000, "x" * 1001),
        ("unpacked_bytes", 1000, zipped({"a.txt": "x" * 600, "b.txt": "x" * 600})),
        ("files", 3, zipped(dict.fromkeys("abcd", "x"))),
        ("files", 3, zipped({f"{n}{'x' * 60_000}": "" for n in range(20)})),
        ("zip_depth", 3, nested(4)),
    ],
    ids=range(7),
)
def test_past_a_limit_the_other_files_go_on(tmp_path, limit, value, content):
    names, reasons = opened(tmp_path, {"big": content, "fine.txt": "x"}, **{limit: value})
    assert names == ["fine.txt"]
    (reason,) = reasons.values()
    assert f"PLAGCHECK_MAX_{limit.upper()}" in reason


def test_up_to_a_limit_nothing_is_refused(tmp_path):
    assert not opened(tmp_path, {"a.zip": nested(3)})[1]
    assert not opened(tmp_path, {"a.zip": zipped(dict.fromkeys("abc", "x" * 100))}, file_bytes=100, files=3)[
        1
    ]


def test_limits_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("PLAGCHECK_MAX_FILES", "12")
    assert Limits.from_environment() == Limits(files=12)
    monkeypatch.setenv("PLAGCHECK_MAX_FILE_BYTES", "lots")
    with pytest.raises(ValueError, match="PLAGCHECK_MAX_FILE_BYTES"):
        Limits.from_environment()
