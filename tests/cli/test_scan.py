import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from plagcheck.cli import main, scanning, second_process
from tests.intake.making import ESSAY, OTHER_ESSAY, THIRD_ESSAY, every_format, run, word_xml, zipped
from tests.intake.test_sheets import as_csv

CLASS = {"class/Ana Ruiz.txt": ESSAY, "class/Ben Okafor.txt": ESSAY, "class/Dev Patel.txt": OTHER_ESSAY}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def scan(*arguments):
    return CliRunner().invoke(main, ["scan", *arguments], catch_exceptions=False)


def report(*arguments):
    result = scan("--json", *arguments)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def pairs(found, kind="pairs"):
    return {frozenset((pair["a"], pair["b"])) for pair in found[kind]}


def test_the_json_report():
    hidden = word_xml(f"<w:p>{run(THIRD_ESSAY)}{run('filler', '<w:vanish/>')}</w:p>")
    write(CLASS | {"class/Finn.docx": hidden, "class/Gita.docx": b""})
    Path("class/Hana").mkdir()
    found = report("class")
    (pair,) = found["pairs"]
    assert found["groups"] == [[pair["a"], pair["b"]]] == [["Ana Ruiz", "Ben Okafor"]]
    assert "100% of Ana Ruiz" in pair["explanation"]
    assert pair["passages"][0]["a"]["document"] == "Ana Ruiz.txt"
    (warning,) = found["submissions"][3]["warnings"]
    assert (warning["kind"], warning["document"], warning["excerpt"]) == (
        "hidden_text",
        "Finn.docx",
        "filler",
    )
    assert {refusal["file"] for refusal in found["not_checked"]} == {"Gita.docx", "Hana"}


def test_the_table_shows_names_as_they_are():
    write(CLASS | {"class/[red]Finn.txt": ESSAY, "class/Gita.txt": ""})
    output = scan("class").stdout
    assert "4 submissions, 3 flagged pairs, 1 file not checked." in output
    assert "[red]Finn" in output and "Gita.txt: There is no text" in output


def test_one_essay_matches_itself_in_full_across_formats():
    files = every_format()
    write({f"class/{name}": files[name] for name in ("essay.txt", "essay.docx", "essay.pdf")})
    found = report("class")
    assert [(pair["share_a"], pair["share_b"]) for pair in found["pairs"]] == [(1, 1)] * 3
    assert {each["name"] for each in found["submissions"]} == {"essay (txt)", "essay (docx)", "essay (pdf)"}


def test_a_handout_counts_for_nothing_and_is_no_submission():
    write(CLASS | {"class/reading.txt": ESSAY})
    found = report("class", "class/Ana Ruiz.txt", "--handout", "class/reading.txt")
    assert not found["pairs"]
    assert [each["name"] for each in found["submissions"]] == ["Ana Ruiz", "Ben Okafor", "Dev Patel"]


def test_a_source():
    write(CLASS | {"books/Bees.txt": OTHER_ESSAY})
    (pair,) = (pair for pair in report("class", "--source", "books")["pairs"] if pair["b_role"] == "source")
    assert (pair["a"], pair["b"]) == ("Dev Patel", "Bees")


@pytest.mark.parametrize("at_once", [1, 2000])
def test_own_earlier_work_by_name_is_apart_and_provisional(monkeypatch, at_once):
    monkeypatch.setattr(scanning, "INDEXED_AT_ONCE", at_once)
    write({"new/Ana Ruiz.txt": ESSAY, "new/essay.txt": OTHER_ESSAY})
    write({"old/ruiz_ana draft.txt": ESSAY, "old/essay.txt": OTHER_ESSAY, "old/Ben.txt": THIRD_ESSAY})
    found = report("new", "--archive", "old")
    assert pairs(found) == {frozenset(("essay", "essay (archive)"))}
    assert [(pair["b"], pair["provisional"]) for pair in found["own_work"]] == [("ruiz_ana draft", True)]
    assert "Provisional" in scan("new", "--archive", "old").stdout


def test_an_id_settles_whose_earlier_work_it_is():
    write({"new.zip": zipped({"ruizana_1_101_a.txt": ESSAY, "pateldev_2_102_a.txt": OTHER_ESSAY})})
    write({"old.zip": zipped({"ruizana_1_901_a.txt": ESSAY, "pateldev_3_902_a.txt": OTHER_ESSAY})})
    found = report("new.zip", "--archive", "old.zip")
    assert [(pair["a"], pair["provisional"]) for pair in found["own_work"]] == [("ruizana", False)]
    assert [pair["a"] for pair in found["pairs"]] == ["pateldev"]


def test_group_by():
    write({"class/ana/1.txt": ESSAY, "class/ana/2.txt": ESSAY, "class/ben/3.txt": OTHER_ESSAY})
    assert pairs(found := report("class")) == {frozenset("12")}
    assert "group by folder" in found["notes"][0]
    assert not report("class", "--group-by", "folder")["pairs"]


def test_thresholds_and_switches_reach_the_engine():
    write({"class/a.txt": ESSAY, "class/b.txt": OTHER_ESSAY})
    assert not report("class")["pairs"]
    options = ["--score-threshold=0.7", "--cosine-threshold=0.8", "--count-quotations", "--count-references"]
    assert list(report("class", *options)["options"].values()) == [0.7, 0.8, False, False]
    assert scan("class", "--score-threshold=50").exit_code == 2


def test_questions_are_compared_separately_and_columns_can_be_chosen():
    write(
        {"a.csv": as_csv([["Name", "One", "Two"], ["Ana", ESSAY, OTHER_ESSAY], ["Ben", THIRD_ESSAY, ESSAY]])}
    )
    assert not report("a.csv")["pairs"]
    chosen = report("a.csv", "--name-column", "1", "--answer-column", "two")
    assert [(each["name"], each["files"]) for each in chosen["submissions"]] == [
        ("Ana", ["Two.txt"]),
        ("Ben", ["Two.txt"]),
    ]
    assert "3 “Two”" in scan("a.csv", "--answer-column", "Three").stderr


def test_the_matrix():
    write({"class/=1+1.txt": OTHER_ESSAY, "class/a.txt": ESSAY, "class/b.txt": ESSAY})
    scan("class", "--matrix", "matrix.csv")
    header, *rows = csv.reader(Path("matrix.csv").read_text(encoding="utf-8-sig").splitlines())
    assert header == ["", "'=1+1", "a", "b"] == ["", *(row[0] for row in rows)]
    assert [float(cell) for cell in rows[1][2:]] == [1, 1] and float(rows[1][1]) < 0.5


def test_a_report_written_into_the_folder_is_not_scanned_next_time():
    write(CLASS)
    for _ in range(2):
        assert len(report("class", "--html", "class/report.html")["submissions"]) == 3
    assert "Ben Okafor" in Path("class/report.html").read_text(encoding="utf-8")


def test_an_empty_folder_and_a_link_that_leads_in_a_circle():
    Path("class").mkdir()
    assert report("class")["submissions"] == []
    write(CLASS)
    Path("class/again").symlink_to(".", target_is_directory=True)
    assert len(report("class")["submissions"]) == 3


def test_a_scan_needs_no_django():
    write(CLASS)
    script = "import sys; from plagcheck.cli import main; main(standalone_mode=False)"
    script += "; assert 'django' not in sys.modules"
    subprocess.run([sys.executable, "-c", script, "scan", "class"], check=True, capture_output=True)


def test_a_second_process_that_dies_is_an_error_and_not_a_clean_report(monkeypatch):
    write(CLASS)
    monkeypatch.setattr(second_process, "_CHILD", "import os; os._exit(1)")
    result = scan("class")
    assert result.exit_code == 1
    assert "may have run out of memory" in result.stderr


def test_a_students_python_file_in_the_working_folder_is_never_imported():
    write(CLASS | {f"{name}.py": "open('ran', 'w')" for name in ("pickle", "numpy", "sklearn", "similarity")})
    assert pairs(report("class")) == {frozenset(("Ana Ruiz", "Ben Okafor"))}
    assert not Path("ran").exists()
