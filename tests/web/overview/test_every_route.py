"""What must hold on each page, list and export of the overview."""

from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from plagcheck.models import Ruling, School
from plagcheck.services import viewing
from tests.essays import a_class, essay
from tests.teaching import work
from tests.web.overview.reading import SLOGAN, cases, honest, page, table, trio, with_slogan

PAGES = ["set", "set_map", "set_map_cells", "set_pairs_csv", "set_matrix_csv", "set_search"]
LISTS = ["summary", "queue", "own-work", "warnings", "not-checked", "common-passages", "rulings", "matrix"]
CALLS = [*LISTS, "search", "pairs.csv", "matrix.csv"]
MARKUP = "<img src=x onerror=alert(1)>"


def routes(document_set, query):
    asked = urlencode({"q": query})
    urls = [reverse(name, args=[document_set.id]) for name in PAGES]
    urls += [f"/api/v1/sets/{document_set.id}/{call}" for call in CALLS]
    for pair in document_set.pairs.listed(document_set.options)[:1]:
        urls += [reverse("group", args=[pair.id])]
        urls += [f"/api/v1/pairs/{pair.id}/group", f"/api/v1/pairs/{pair.id}/group/pairs"]
    for passage in document_set.common_passages.all()[:1]:
        urls += [
            reverse("common_passage", args=[passage.id]),
            f"/api/v1/common-passages/{passage.id}/holders",
        ]
    return [f"{url}?{asked}" if "search" in url else url for url in urls]


def fetch(person, url):
    answer = (person.client if url.startswith("/api/") else person.pages).get(url)
    return answer.status_code, answer.getvalue().decode()


def everything(person, document_set, query):
    answers = {url: fetch(person, url) for url in routes(document_set, query)}
    assert {status for status, _body in answers.values()} == {200}
    return {url: body for url, (_status, body) in answers.items()}


def test_nothing_opens_for_an_outsider_or_a_reviewer(teacher, outsider, reviewer):
    document_set = teacher.new_set(with_slogan() | trio())
    for pair in teacher.pairs(document_set).values():
        teacher.review(pair, "escalated")
    for person in (outsider, reviewer):
        assert {fetch(person, url)[0] for url in routes(document_set, "word")} == {404}


def test_hidden_names_appear_nowhere(teacher):
    signed = {name: f"Notes by {name}. {text}" for name, text in (a_class() | trio()).items()}
    signed["Sly Fox"] = "Sly Fox wrote " + essay("sly").replace("a", "а")
    slogans = {
        name: text.replace(SLOGAN, f"As Ana Ruiz said {SLOGAN}") for name, text in with_slogan().items()
    }
    document_set = teacher.new_set(signed | slogans)
    teacher.send(document_set, files={"Zed Quinn.pdf": b"%PDF-1.7 cut short"})
    work()
    Ruling.objects.create(document_set=document_set, kind="assignment", text="Thanks to Dev Patel")
    surnames = ["Ruiz", "Okafor", "Patel", "Berg", "Fox", "Quinn", "Writer"]

    def shown():
        bodies = everything(teacher, document_set, "notes wrote").values()
        return [name for name in surnames if any(name in body for body in bodies)]

    assert shown() == surnames
    viewing.set_blind(teacher.user, document_set, True)
    assert shown() == []


def test_a_hidden_name_finds_nothing_but_its_code_does(teacher, monkeypatch):
    document_set = teacher.new_set(a_class() | {"Mia Holm": f"By Mia Holm. {essay('ana')}"})
    viewing.set_blind(teacher.user, document_set, True)
    monkeypatch.setattr("plagcheck.services.overview.searching.MOST_HITS", 3)
    assert cases(page(teacher, "set", document_set.id, name="Holm")) == []
    assert teacher.api("GET", f"/sets/{document_set.id}/search?q=Holm") == []
    assert (
        "No submission" in fetch(teacher, reverse("set_map_cells", args=[document_set.id]) + "?name=Holm")[1]
    )
    code = viewing.Viewer(teacher.user, document_set).code(document_set.submissions.get(name="Mia Holm").id)
    assert cases(page(teacher, "set", document_set.id, name=code.lower())) == ["Group of 3"]


def test_work_in_another_course_shows_only_that_course(teacher, outsider):
    school = School.load()
    school.shares_archive = True
    school.save()
    theirs = outsider.new_set({"Secret Author": essay("finn") + " Zebrafish glow."}, name="Private set")
    document_set = teacher.new_set(a_class())
    bodies = everything(teacher, document_set, "zebrafish")
    assert "in Course of outsider" in bodies[reverse("set", args=[document_set.id])]
    secret = theirs.submissions.get()
    for word in ("Secret", "Private set", "glow", str(secret.id), secret.id.hex):
        assert [url for url, body in bodies.items() if word in body] == []
    assert cases(page(teacher, "set", document_set.id, name="Secret")) == []
    (group,) = teacher.api("GET", f"/sets/{document_set.id}/queue?name=Finn")["items"]
    assert group["pairs"][0]["share_b"] is None


def test_markup_and_formulas_stay_text(teacher):
    written = {name: text.replace(SLOGAN, f"{MARKUP} {SLOGAN}") for name, text in with_slogan().items()}
    document_set = teacher.new_set(written | trio(), name=MARKUP)
    document_set.submissions.update(name=f"=1+1 {MARKUP}")
    document_set.documents.update(name=MARKUP)
    document_set.documents.create(name=MARKUP, reason=MARKUP)
    warning = {"kind": "hidden_text", "message": MARKUP, "excerpt": MARKUP, "document": ""}
    document_set.standings.update(has_warnings=True, warnings=[warning])
    Ruling.objects.create(document_set=document_set, kind="assignment", text=MARKUP)

    bodies = everything(teacher, document_set, MARKUP)
    pages = [LexborHTMLParser(body) for body in bodies.values() if body.startswith("<!DOCTYPE")]
    pages.append(page(teacher, "set", document_set.id, name=f'">{MARKUP}'))
    assert len(pages) == 6
    for html in pages:
        assert not html.css("[onerror]")
        assert MARKUP in html.css_first("main").text()
    for export in ("set_pairs_csv", "set_matrix_csv"):
        rows = table(teacher.pages.get(reverse(export, args=[document_set.id])))
        assert {cell for row in rows for cell in row if MARKUP in cell} == {f"'=1+1 {MARKUP}"}


@pytest.mark.parametrize("hides_names", [False, True])
def test_queries_do_not_grow_with_the_set(teacher, hides_names):
    def queries(times):
        copied = honest(times, "Source") | {
            name.replace("Source", copier): text
            for copier in ("Copier", "Third")
            for name, text in honest(times, "Source").items()
        }
        disguised = {name: text.replace("a", "а") for name, text in honest(times, "Sly").items()}
        drafts = {f"Pat Dra{letter}ter": essay(letter) for letter in "bcdfgklmnp"[:times]}
        earlier = teacher.new_set(drafts | honest(times, "Elder"))
        recycled = {name.replace("Elder", "Heir"): text for name, text in honest(times, "Elder").items()}
        texts = with_slogan() | copied | disguised | drafts | recycled
        document_set = teacher.new_set(texts, course=earlier.course)
        for number in range(times):
            document_set.documents.create(name=f"broken {number}", reason="Damaged.")
            Ruling.objects.create(document_set=document_set, kind="assignment", text=f"Ruled {number}")
        viewing.set_blind(teacher.user, document_set, hides_names)
        counts = []
        for url in routes(document_set, SLOGAN):
            with CaptureQueriesContext(connection) as captured:
                assert fetch(teacher, url)[0] == 200
            counts.append(len(captured))
        return counts

    assert queries(10) == queries(1)
