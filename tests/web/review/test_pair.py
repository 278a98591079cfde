from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from plagcheck.models import Document, Pair, Student, Text
from plagcheck.services import regrouping, student_data
from tests.essays import essay
from tests.teaching import work
from tests.web.review.reading import ONE, TWO, opening, pair_of, pane_of, pdf_text, said, two_passages, visit


def test_passages_are_numbered_and_coloured_alike_under_the_right_names(teacher, pair):
    page = visit(teacher, pair)
    for name in ("Chloe Martin", "Dev Patel"):
        paragraphs = [node.text() for node in page.css(f"{pane_of(page, name)} .prose p")]
        assert paragraphs == two_passages()[name].split("\n\n")
    left, right = (
        {
            (m.attrs["data-numbers"], m.attrs["class"], m.text().strip("."))
            for m in page.css(f".side-{x} mark")
        }
        for x in "ab"
    )
    assert left == right
    assert {text for _number, _hue, text in left} == {ONE.strip("."), TWO.strip(".")}
    assert len({hue for _number, hue, _text in left}) == len(page.css(".minimap g")) == 2
    assert f"{len(ONE.split()) + len(TWO.split())} words in 2 passages" in said(page, ".summary")
    assert teacher.pages.get(page.css_first(".paper-facts a").attrs["href"]).status_code == 200


def test_changed_words_are_marked_and_handout_and_quoted_text_is_grey(teacher):
    prompt, quoted = essay("prompt", 2), essay("quoted", 1)
    words = ONE.split()
    words[20] = "substituted"
    texts = two_passages() | {
        "Chloe Martin": f"{prompt}\n\n{essay('chloe')}\n\n{ONE}",
        "Dev Patel": f"{' '.join(words)}\n\n{essay('dev')} “{quoted}”",
    }
    page = visit(teacher, teacher.new_set(texts, handouts={"Prompt": prompt}).pairs.get())
    assert said(page, f"{pane_of(page, 'Dev Patel')} .changed") == "substituted"
    assert opening(prompt) in said(page, ".region.handout")
    assert opening(quoted) in said(page, ".region.quotation")


def test_passages_name_their_file_question_and_page(teacher, pair):
    Text.objects.update(page_starts=[0, 2000])
    Document.objects.update(question="Why?", submitted_at=datetime(2026, 3, 4, 9, 30, tzinfo=UTC))
    page = visit(teacher, pair)
    assert "page 1 ↔ page 2" in said(page, ".places") or "page 2 ↔ page 1" in said(page, ".places")
    assert len(page.css(".page-start")) == 2
    assert "Why? Dev Patel.txt Handed in 4 Mar 2026, 09:30" in said(page, ".paper-facts")


def test_a_pair_with_no_passage_has_its_terms_highlighted(teacher, pair):
    pair.evidence["passages"] = []
    pair.save()
    page = visit(teacher, pair)
    assert page.css(".all-terms .side-a [data-terms]") and page.css(".all-terms .side-b [data-terms]")
    assert "in bold and underlined" in pdf_text(teacher.pages.get(f"/pairs/{pair.id}/report.pdf"))


def test_setting_a_passage_aside_lasts_through_scans_and_can_be_undone(teacher, pair):
    before = teacher.api("GET", f"/pairs/{pair.id}")
    longer = max(before["passages"], key=lambda passage: passage["a"]["words"])
    teacher.pages.post(f"/pairs/{pair.id}/passages/", {"set_aside": longer["key"]})
    teacher.upload(pair.document_set, {"Gil Late": essay("gil")})

    (after,) = teacher.report(pair.document_set)["pairs"]
    assert after["words"] == len(TWO.split())
    assert after["share_a"] == pytest.approx(before["share_a"] * after["words"] / before["words"], abs=0.001)
    assert "in 1 passage:" in after["explanation"] and "1 more passage is set aside" in after["explanation"]
    page = visit(teacher, pair)
    assert said(page, ".side-a mark.quiet").strip(".") == ONE.strip(".")
    assert opening(ONE) not in said(visit(teacher, pair.a), "mark")
    printed = pdf_text(teacher.pages.get(f"/pairs/{pair.id}/report.pdf"))
    table = printed.partition("Shared passages")[2].partition("Full text")[0]
    assert opening(TWO) in table and opening(ONE) not in table

    teacher.api("PUT", f"/pairs/{pair.id}/passages/{longer['key']}", {"set_aside": False})
    assert teacher.api("GET", f"/pairs/{pair.id}")["words"] == before["words"]


def test_setting_every_passage_aside_says_so(teacher, pair):
    for passage in teacher.api("GET", f"/pairs/{pair.id}")["passages"]:
        teacher.api("PUT", f"/pairs/{pair.id}/passages/{passage['key']}", {"set_aside": True})
    assert "Every passage that counted has been set aside." in said(visit(teacher, pair), ".summary")
    assert teacher.api("GET", f"/submissions/{pair.a_id}/matches")["share"] == 0
    assert teacher.call("PUT", f"/pairs/{pair.id}/passages/unknown", {"set_aside": True}).status_code == 400


def test_a_reviewed_pair_that_is_gone_shows_what_was_reviewed(teacher, pair):
    teacher.review({"id": pair.id}, "confirmed")
    teacher.upload(pair.document_set, handouts={"Reading": f"{ONE}\n\n{TWO}"})
    page = visit(teacher, pair)
    assert "no longer finds this pair" in said(page, ".notice")
    assert opening(ONE) in said(page, ".side-b mark")


def test_less_shared_text_is_pointed_out(teacher, pair):
    teacher.review({"id": pair.id}, "confirmed")
    teacher.upload(pair.document_set, handouts={"Reading": TWO})
    assert "Less shared text" in said(visit(teacher, pair), ".notice")


def test_a_text_that_was_merged_away_is_still_shown_and_says_where_it_went(teacher, pair):
    teacher.review({"id": pair.id}, "dismissed")
    regrouping.merge(teacher.user, pair.a, [pair.b])
    work()
    page = visit(teacher, pair)
    assert [len(page.css(f".side-{letter} .paper")) for letter in "ab"] == [1, 1]
    assert f"Now filed under {pair.a.name}" in said(page, f"{pane_of(page, pair.b.name)} .paper-facts")
    assert opening(ONE) in said(page, ".side-b mark")
    assert teacher.call("GET", f"/pairs/{pair.id}/report.pdf?student=b").status_code == 400


def test_an_erased_pair_shows_only_its_verdict_and_date(teacher, administrator, pair):
    teacher.review({"id": pair.id}, "confirmed", "Dev admitted it")
    student_data.erase(administrator.user, Student.objects.get(name="Dev Patel"))
    text = said(visit(teacher, pair))
    assert (
        "Evidence erased" in text and "Confirmed" in text and str(pair.reviews.get().created_at.year) in text
    )
    assert not any(word in text for word in ("Dev", "Chloe", opening(ONE)))
    assert set(teacher.api("GET", f"/pairs/{pair.id}")) == {"id", "verdict", "since_review"}
    assert teacher.call("GET", f"/pairs/{pair.id}/report.pdf").status_code == 400
    assert teacher.call("POST", f"/pairs/{pair.id}/reviews", {"verdict": "dismissed"}).status_code == 400


def test_probable_own_work_can_be_undone(teacher):
    drafts = teacher.new_set({"Ana Ruiz": essay("ana"), "Finn Walsh": essay("finn")}, name="Drafts")
    finals = teacher.new_set({"Ana Ruiz": essay("ana"), "Eunji Park": essay("eunji")}, course=drafts.course)
    page = visit(teacher, pair := finals.pairs.get())
    assert "probably the student's own earlier work" in said(page, ".notice")
    teacher.pages.post(page.css_first(".notice form").attrs["action"])
    work()
    assert Pair.objects.get(id=pair.id).own_work == ""


def test_a_submission_shows_each_source_in_its_colour_and_counts_a_word_once(teacher):
    own = essay("patchwork")
    texts = {
        "Pat Work": f"{ONE}\n\n{own}\n\n{TWO}",
        "Ana Ruiz": f"{essay('ana')}\n\n{ONE}",
        "Ben Okafor": f"{essay('ben')}\n\n{TWO}",
        "Chloe Martin": f"{essay('chloe')}\n\n{TWO}",
    } | {f"Honest {letter}": essay(letter) for letter in "ABCDEFGH"}
    document_set = teacher.new_set(texts)
    submission = document_set.submissions.get(name="Pat Work")
    share = len(f"{ONE} {TWO}".split()) / len(texts["Pat Work"].split())
    page = visit(teacher, submission)
    assert f"{share:.0%} of this text is shared with 3 other works" in said(page)
    assert said(page, ".sources li.hue-0 .what") == "Ana Ruiz"
    assert said(page, "mark.hue-0").strip(".") == ONE.strip(".")

    teacher.review({"id": pair_of(document_set, "Pat Work", "Ana Ruiz").id}, "dismissed")
    matches = teacher.api("GET", f"/submissions/{submission.id}/matches")
    assert matches["share"] == pytest.approx(len(TWO.split()) / len(texts["Pat Work"].split()), abs=0.001)
    assert [source["left_out"] for source in matches["sources"]] == [None, None, "Dismissed"]


def test_a_search_hit_is_marked_in_its_submission(teacher, pair):
    text, url = pair.a.documents.get().text, pair.a.get_absolute_url()
    page = visit(teacher, f"{url}?text={text.id}&start=5&end=60")
    assert "".join(node.text() for node in page.css("[data-found]")) == text.content[5:60]
    assert len(page.css("#found")) == 1
    other = pair.b.documents.get().text
    for query in (f"text={other.id}&start=0&end=9", "text=x&start=-1", f"text={10**30}&start=0&end=1"):
        page = visit(teacher, f"{url}?{query}")
        assert not page.css("#found") and len(page.css(".paper")) == 1


def test_the_number_of_queries_does_not_grow_with_the_class(teacher, pair):
    def queries():
        with CaptureQueriesContext(connection) as made:
            visit(teacher, pair), visit(teacher, pair.a), teacher.report(pair.document_set)
        return len(made)

    teacher.api("PUT", f"/sets/{pair.document_set_id}/blind", {"hides_names": True})
    teacher.upload(pair.document_set, {f"Copier {letter}": essay("twin") for letter in "AB"})
    few = queries()
    teacher.upload(pair.document_set, {f"Student {n}": essay(n // 2) for n in range(50)})
    assert queries() == few
