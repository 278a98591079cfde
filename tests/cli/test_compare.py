import json

import pytest
from click.testing import CliRunner

from plagcheck.cli import main
from tests.intake.making import ESSAY, OTHER_ESSAY, THIRD_ESSAY


@pytest.fixture
def compare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(a, b, *options):
        (tmp_path / "a.txt").write_text(a)
        (tmp_path / "b.txt").write_text(b)
        result = CliRunner().invoke(main, ["compare", "a.txt", "b.txt", *options], catch_exceptions=False)
        return json.loads(result.stdout) if "--json" in options else result.output

    return invoke


TEXTBOOK = "the best data science course", "data science is popular"


def test_the_classic_measures(compare):
    assert [line.split()[-1] for line in compare(*TEXTBOOK).splitlines()[:3]] == [
        "0.44721",
        "2.23607",
        "0.28571",
    ]
    assert compare(*TEXTBOOK, "--json", "--no-stop-words")["jaccard"] == pytest.approx(2 / 5)
    assert compare(*TEXTBOOK, "--json", "--weighting", "tfidf")["cosine"] == pytest.approx(0.29122, abs=1e-5)


def test_shared_passages_are_shown_unless_handed_out(compare, tmp_path):
    texts = f"{OTHER_ESSAY}\n\n{ESSAY}", f"{ESSAY}\n\n{THIRD_ESSAY}"
    (passage,) = compare(*texts, "--json")["passages"]
    assert (passage["a"]["start"], passage["b"]["start"]) == (len(OTHER_ESSAY) + 2, 0)
    assert compare(*texts).count("The harbour at dawn") == 2
    (tmp_path / "reading.txt").write_text(ESSAY)
    assert compare(*texts, "--json", "--handout", "reading.txt")["words"] == 0


def test_an_unreadable_file_gives_its_reason(compare):
    assert "b.txt: There is no text" in compare(ESSAY, "")
