from urllib.parse import urlencode

from plagcheck.models import Text
from plagcheck.services.overview import searching
from tests.essays import a_class, essay
from tests.web.overview.reading import honest, page, texts

TIDES = "The moon pulls the oceans into two tides each day."


def search(person, document_set, **query):
    return person.api("GET", f"/sets/{document_set.id}/search?{urlencode(query)}")


def with_tides():
    return {"Mia Holm": f"{essay('mia', 6)} {TIDES} {essay('holm', 6)}"}


def test_the_closest_sentence_is_marked_among_its_neighbours(teacher):
    document_set = teacher.new_set(a_class() | with_tides())
    html = page(teacher, "set_search", document_set.id, q="Why does an ocean have a tide?")
    assert texts(html, ".hit mark") == [TIDES]
    assert texts(html, ".hit mark b") == ["oceans", "tides"]
    assert texts(html, ".hit p[dir]")[0].strip("…") in with_tides()["Mia Holm"]
    (hit,) = search(teacher, document_set, q="tide")
    assert Text.objects.get(id=hit["text_id"]).content[hit["start"] : hit["end"]] == TIDES


def test_a_search_reaches_the_course_and_no_further(teacher, outsider, essays):
    teacher.new_set(with_tides(), course=essays.course, name="Essay 0")
    teacher.new_set(with_tides())
    outsider.new_set(with_tides())
    assert search(teacher, essays, q="tides") == []
    hits = search(teacher, essays, q="tides", scope="course")
    assert [hit["submission"]["name"] for hit in hits] == ["Mia Holm (Essay 0)"]


def test_a_large_set_is_searched_in_batches(teacher, monkeypatch):
    document_set = teacher.new_set(honest(12) | with_tides())
    monkeypatch.setattr(searching, "BATCH", 4)
    monkeypatch.setattr(searching, "MOST_HITS", 2)
    for name, text in (honest(12) | with_tides()).items():
        assert search(teacher, document_set, q=text.split(". ")[2])[0]["submission"]["name"] == name


def test_too_long_a_query_is_refused_in_words(teacher, essays):
    query = "word " * 300
    assert "at most 1000 characters" in page(teacher, "set_search", essays.id, q=query).text()
    assert teacher.call("GET", f"/sets/{essays.id}/search?q={query}").status_code == 422


def test_a_search_follows_files_that_come_and_go(teacher, essays):
    assert search(teacher, essays, q="tides") == []
    teacher.upload(essays, with_tides())
    (hit,) = search(teacher, essays, q="tides")
    teacher.api("DELETE", f"/submissions/{hit['submission']['id']}")
    assert search(teacher, essays, q="tides") == []
