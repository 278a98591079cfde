"""What must not reach a reader: hidden names, another course's work, and markup."""

import re

from plagcheck.models import AuditEvent, Document, DocumentSet, Membership, School
from plagcheck.services import cases, regrouping
from tests.essays import essay
from tests.web.review.reading import (
    ONE,
    TWO,
    everything,
    opening,
    pair_of,
    pdf_text,
    said,
    two_passages,
    visit,
)


def signed_class():
    footer = "Proofread with thanks by Eunji Park in the library before lunch on the last day of the term."
    texts = two_passages()
    texts["Chloe Martin"] = (
        f"MARTIN, Chloé (cm7@school.example)\n{texts['Chloe Martin']} Martin's view. Martin."
    )
    texts["Dev Patel"] = f"dev patel\n{texts['Dev Patel']} Martin's view. Martin."
    texts["Finn Walsh"] = "Wаlsh wrоte thеse fеw disguisеd wоrds hеre. " + texts["Finn Walsh"]
    texts |= {f"Student {letter * 4}": essay(letter) for letter in "QRSTUVWX"}
    return {name: f"{text}\n\n{footer}" for name, text in texts.items()}


def test_blind_review_hides_every_name_and_keeps_the_highlights_true(teacher):
    document_set = teacher.new_set(signed_class())
    pair = pair_of(document_set, "Chloe Martin", "Dev Patel")
    teacher.review({"id": pair.id}, "confirmed", "Dev says that Chloe helped")
    DocumentSet.objects.update(layout_notes=["Folder “patel” may be a class."])
    names = re.compile(r"\b(chlo[eé]|martin|dev|patel|cm7|eunji|w[aа]lsh)\b", re.IGNORECASE)
    shown = teacher.report(document_set)
    for part in (shown["common_passages"], shown["pairs"][0]["terms"], shown["notes"]):
        assert names.search(str(part))
    assert any(names.search(w["excerpt"]) for row in shown["submissions"] for w in row["warnings"])

    teacher.pages.post(f"/sets/{document_set.id}/blind/", {"hides_names": "1"})
    assert {
        where: names.findall(text) for where, text in everything(teacher, pair).items() if names.search(text)
    } == {}
    page = visit(teacher, pair)
    assert ONE.strip(".") in said(page, ".side-a mark") and ONE.strip(".") in said(page, ".side-b mark")
    assert not page.css(".paper-facts a")

    teacher.pages.post(f"/sets/{document_set.id}/blind/", {"hides_names": ""})
    assert "MARTIN, Chloé" in said(visit(teacher, pair))
    assert AuditEvent.objects.filter(action__startswith="set.names_").count() == 2


def test_a_name_after_a_dot_is_no_file_type(teacher, pair):
    Document.objects.update(name="dev.patel")
    DocumentSet.objects.update(hides_names=True)
    assert "patel" not in str(teacher.report(pair.document_set))


def test_an_assistant_decides_but_cannot_show_names(outsider, pair):
    Membership.objects.create(course=pair.document_set.course, user=outsider.user, role="assistant")
    page = visit(outsider, pair)
    assert page.css("form.decide") and "Hide names" not in said(page)
    assert outsider.pages.post(f"/sets/{pair.document_set_id}/blind/").status_code == 404


def test_nothing_of_a_student_in_another_course_is_shown(teacher, reviewer, across_courses):
    pair, other = across_courses, across_courses.b.documents.get()
    teacher.review({"id": pair.id}, "escalated")
    cases.close(reviewer.user, pair.case, "upheld", "Zoltan Quist lent the file.")
    secrets = ["Zoltan", "Quist", "Hidden set", opening(essay("zoltan")), other.checksum[:16]]
    secrets += map(str, (pair.b_id, other.id, pair.b.document_set_id))
    for where, text in everything(teacher, pair, copies="a").items():
        assert [secret for secret in secrets if secret in text] == [], where
    page = visit(teacher, pair)
    assert "Course of outsider" in said(page, "h1")
    assert said(page, ".side-a mark").strip(".") == ONE.strip(".")
    assert said(page).count("%") == 2  # only Ana's share, in the sentence and above her text
    assert teacher.pages.get(f"/pairs/{pair.id}/copy-b.pdf").status_code == 404
    assert teacher.api("GET", f"/pairs/{pair.id}")["texts_b"] == []


def test_another_courses_work_is_not_compared_once_the_school_stops_sharing(teacher, across_courses):
    School.objects.update(shares_archive=False)
    teacher.upload(across_courses.document_set, {"Gil Late": essay("gil")})
    page = visit(teacher, across_courses)
    assert "no longer finds this pair" in said(page, ".summary")
    assert not page.css(".prose mark, .terms")


def test_a_reviewer_reads_a_pair_only_once_it_is_a_case_and_meets_no_dead_link(
    teacher, reviewer, across_courses
):
    pair = across_courses
    assert reviewer.pages.get(pair.get_absolute_url()).status_code == 404
    assert reviewer.pages.get(f"/pairs/{pair.id}/report.pdf").status_code == 404
    teacher.review({"id": pair.id}, "escalated")
    page = visit(reviewer, pair)
    assert "Zoltan Quist" in said(page, "h1") and opening(essay("zoltan")) in said(page, ".side-b")
    assert not page.css("main form[method=post]")
    links = {link.attrs["href"] for link in page.css("main a[href^='/']")}
    assert pair.case.get_absolute_url() in links
    assert {reviewer.pages.get(link).status_code for link in links} == {200}
    assert reviewer.pages.post(pair.get_absolute_url(), {"verdict": "dismissed"}).status_code == 404
    assert reviewer.pages.post(f"/pairs/{pair.id}/passages/").status_code == 404


def test_the_case_report_has_both_texts_the_settings_the_checksums_and_the_history(teacher, pair):
    teacher.review({"id": pair.id}, "confirmed", "Same typos")
    text = pdf_text(teacher.pages.get(f"/pairs/{pair.id}/report.pdf"))
    wanted = [
        "Chloe Martin",
        "Dev Patel",
        opening(essay("chloe", 36)),
        opening(essay("dev", 36)),
        "Same typos",
    ]
    wanted += [side.documents.get().checksum for side in (pair.a, pair.b)]
    assert [part for part in [*wanted, "A score of 0.50", "in 2 passages"] if part not in text] == []
    assert AuditEvent.objects.get(action="pair.report_exported").subject_id == str(pair.id)


def test_the_students_copy_has_no_other_name_and_only_what_matches_of_the_other_text(teacher):
    pair = pair_of(teacher.new_set(signed_class()), "Chloe Martin", "Dev Patel")
    teacher.review({"id": pair.id}, "confirmed", "Private remark")
    side = "a" if pair.a.name == "Dev Patel" else "b"
    text = pdf_text(teacher.call("GET", f"/pairs/{pair.id}/report.pdf?student={side}"))
    assert "Dev Patel" in text and opening(essay("dev", 36)) in text
    assert text.count(opening(TWO)) == 3  # on both sides of the table, and in the full text
    assert not re.search(
        f"chlo|martin|eunji|Private remark|{opening(essay('chloe', 36))}", text, re.IGNORECASE
    )
    assert AuditEvent.objects.get(action="pair.student_copy_exported").details == {"side": side}


def test_markup_and_formulas_stay_text(teacher):
    hostile = '<img src=x onerror=alert(1)> #panic("x") $a^2$ =SUM(A1) {{ 7 }} %(a)s \\'
    texts = two_passages()
    texts["Dev Patel"] = f"{hostile}\n\n{texts['Dev Patel'].replace('. ', '. </mark></p> ', 30)}"
    document_set = teacher.new_set(texts, name=hostile)
    pair = pair_of(document_set, "Chloe Martin", "Dev Patel")
    dev = document_set.submissions.get(name="Dev Patel")
    regrouping.rename(teacher.user, dev, hostile)
    dev.documents.update(name=hostile, question=hostile)
    teacher.review({"id": pair.id}, "confirmed", hostile)

    page = visit(teacher, pair)
    for selector in ("h1", ".crumbs", ".summary p", ".pane-head", ".paper-facts", ".prose", ".note"):
        assert hostile in said(page, selector), selector
    for shown in (page, visit(teacher, pair.a), visit(teacher, pair.b)):
        assert not shown.css("main img, [onerror]")
    printed = pdf_text(teacher.pages.get(f"/pairs/{pair.id}/report.pdf"))
    assert printed.count('#panic("x")') >= 8 and "$a^2$ =SUM(A1) {{ 7 }} %(a)s \\" in printed
