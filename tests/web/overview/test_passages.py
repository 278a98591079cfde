import pytest
from django.urls import reverse

from plagcheck.models import AuditEvent
from tests.essays import a_class, essay
from tests.teaching import work
from tests.web.overview.reading import SLOGAN, cases, page, texts, with_slogan


@pytest.fixture
def slogans(teacher):
    return teacher.new_set(with_slogan())


def rule(teacher, document_set, kind):
    form = page(teacher, "set", document_set.id).css_first("#common form")
    teacher.pages.post(form.attributes["action"], {"kind": kind})
    work()
    return page(teacher, "set", document_set.id)


def test_a_common_passage_names_all_who_have_it(teacher, slogans):
    html = page(teacher, "set", slogans.id)
    assert texts(html, "#common blockquote")[0] in SLOGAN
    assert "In 14 submissions" in texts(html, "#common li")[0]
    passage, holders = slogans.common_passages.get(), list(with_slogan())[:14]
    assert texts(page(teacher, "common_passage", passage.id), ".name-columns li") == holders
    listed = teacher.api("GET", f"/common-passages/{passage.id}/holders")["items"]
    assert [holder["name"] for holder in listed] == holders


def test_treating_it_as_copying_fills_the_queue_and_can_be_undone(teacher, slogans):
    assert cases(page(teacher, "set", slogans.id)) == []
    html = rule(teacher, slogans, "copying")
    assert cases(html) == ["Group of 14"]
    assert "Treated as copying" in texts(html, "#rulings li")[0]
    assert not html.css("#common [name=kind]")

    teacher.pages.post(html.css_first("#rulings form").attributes["action"])
    work()
    html = page(teacher, "set", slogans.id)
    assert cases(html) == []
    assert html.css("#common [name=kind]")
    events = AuditEvent.objects.filter(action__startswith="ruling").order_by("created_at")
    assert [event.action for event in events] == ["ruling.made", "ruling.undone"]


def test_text_from_the_assignment_is_no_longer_common(teacher, slogans):
    html = rule(teacher, slogans, "assignment")
    assert "From the assignment" in texts(html, "#rulings li")[0]
    assert teacher.report(slogans)["common_passages"] == []


def test_a_second_ruling_takes_the_place_of_the_first(teacher, slogans):
    passage = teacher.api("GET", f"/sets/{slogans.id}/common-passages")["items"][0]
    for kind in ("copying", "assignment"):
        teacher.api("POST", f"/common-passages/{passage['id']}/rulings", {"kind": kind})
    teacher.pages.post(reverse("rule", args=[passage["id"]]), {"kind": "neither"})
    (ruling,) = teacher.api("GET", f"/sets/{slogans.id}/rulings")["items"]
    assert ruling["kind"] == "assignment"
    teacher.api("DELETE", f"/rulings/{ruling['id']}")
    assert not slogans.rulings.exists()


def test_warnings_say_who_and_why(teacher):
    document_set = teacher.new_set(a_class() | {"Sly Fox": essay("sly").replace("a", "а")})
    (row,) = texts(page(teacher, "set", document_set.id), "#warnings li")
    assert row.startswith("Sly Fox Disguised letters This text has letters from another alphabet")
    (warned,) = teacher.api("GET", f"/sets/{document_set.id}/warnings")["items"]
    assert [warning["kind"] for warning in warned["warnings"]] == ["disguise"]
