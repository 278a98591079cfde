"""Truncated and mutated files give a text or a reason, and never an exception."""

import io
import random
import zipfile

import pytest

from plagcheck.intake import Limits, Reading, gather, read, reasons
from plagcheck.intake.text import storable
from tests.intake.making import ESSAY, encoded, every_format, photo, run, stored, word_xml, workbook, zipped
from tests.intake.test_platforms import EXPORTS, ROSTER
from tests.intake.test_sheets import QUIZ, as_csv

ROUNDS = 20
SAMPLES = every_format() | {
    "essay.docx": word_xml(f"<w:p>{run(ESSAY, '<w:vanish/>')}{run(ESSAY)}</w:p>", styles="", footnotes=""),
    "deleted.rtf": rb"{\rtf1 Kept {\deleted gone\u233?\bin2 }}} end}",
    "photo.png": encoded(photo("Words")),
    "quiz.csv": as_csv(QUIZ).encode(),
    "quiz.xlsx": workbook(Quiz=QUIZ),
    "gradescope.zip": zipped({"submission_metadata.yml": ROSTER, "submission_1/a.txt": "a"}),
    **{f"{platform}.zip": zipped(members) for platform, members in EXPORTS.items()},
}


def mutated(data, rng):
    at = rng.randrange(len(data))
    how = rng.choice(["truncate", "flip", "cut", "repeat"])
    if how == "flip":
        flipped = bytearray(data)
        for _ in range(rng.randint(1, 8)):
            flipped[rng.randrange(len(data))] = rng.randrange(256)
        return bytes(flipped)
    end = at + rng.randint(1, 40)
    return data[:at] + {"truncate": b"", "cut": data[end:], "repeat": data[at:end] * 3 + data[end:]}[how]


def mutated_inside(data, rng):
    """A sound zip around a broken member, which gets past the checksums to the parser."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = rng.choice(sorted(members))
    return zipped(members | {name: mutated(members[name], rng)})


@pytest.mark.parametrize("name", SAMPLES)
def test_a_broken_file_is_always_accounted_for(tmp_path, monkeypatch, name):
    monkeypatch.setenv("PATH", str(tmp_path))  # OCR is slow, and its parsers are not ours
    rng, data = random.Random(name), SAMPLES[name]
    ways = [mutated, mutated_inside] if data.startswith(b"PK") else [mutated]
    files = [stored(tmp_path, f"Period {n}/{name}", rng.choice(ways)(data, rng)) for n in range(ROUNDS)]
    result = gather(files, tmp_path / "scratch")
    assert len(result.items) + len(result.refusals) >= ROUNDS
    for outcome in [*read([item.file for item in result.items]), *result.refusals]:
        if isinstance(outcome, Reading):
            assert outcome.text.strip() and outcome.text == storable(outcome.text)
            assert all(0 <= start <= len(outcome.text) for start in outcome.page_starts)
        else:
            assert outcome.reason and outcome.reason != reasons.crashed(Limits()).reason
