import json

import pytest
from click.testing import CliRunner

from plagcheck.cli import main
from tests.intake.making import OTHER_ESSAY, word_file, zipped

SENTENCE = "Volcanoes on Io erupt because tides knead its core."
TEXT = f"Jupiter has many moons. {SENTENCE} Europa is icy."


@pytest.fixture
def search(tmp_path):
    files = {"Ana.docx": word_file(TEXT), "Ben.txt": OTHER_ESSAY, "Cy.pdf": b"%PDF-1.4 cut short"}
    (tmp_path / "class.zip").write_bytes(zipped(files))
    return lambda *words: CliRunner().invoke(main, ["search", *words, str(tmp_path / "class.zip")]).stdout


@pytest.mark.parametrize(("measure", "best"), [("cosine", 1), ("euclidean", 0)])
def test_the_closest_sentence_comes_first_with_its_document_and_offsets(search, measure, best):
    result = json.loads(search(SENTENCE, "--json", "--measure", measure, "--limit", "1"))
    (hit,) = result["hits"]
    assert (hit["document"], hit[measure]) == ("class.zip/Ana.docx", pytest.approx(best, abs=0.01))
    assert hit["sentence"] == TEXT[hit["start"] : hit["end"]] == SENTENCE
    assert [refusal["file"] for refusal in result["not_checked"]] == ["class.zip/Cy.pdf"]


def test_a_question_finds_its_answer_and_unread_files_are_named(search):
    shown = search("Why do volcanoes erupt?").splitlines()
    assert shown[0].endswith("class.zip/Ana.docx, 24-75")
    assert shown[1].strip() == SENTENCE
    assert shown[-1].startswith("Not searched: class.zip/Cy.pdf")
    assert search("zzyzx").startswith("No sentence")
