import pytest

from plagcheck.models import AuditEvent, Case, DocumentSet, Pair, Review
from plagcheck.services import cases, regrouping
from tests.essays import essay
from tests.teaching import work
from tests.web.review.reading import ONE, opening, pair_of, parsed, pdf_text, said, submit, visit


def grow(teacher, pair):
    """Both students turn out to have one more file, with the same text in it."""
    more = essay("more", 8)
    teacher.upload(
        pair.document_set, {"Extra Alpha": f"{essay('x')}\n\n{more}", "Extra Beta": f"{more}\n\n{essay('y')}"}
    )
    for side, name in ((pair.a, "Extra Alpha"), (pair.b, "Extra Beta")):
        regrouping.merge(teacher.user, side, [pair.document_set.submissions.get(name=name)])
    work()
    return more


def test_a_verdict_leads_to_the_next_pair_and_the_last_to_the_set(teacher, essays):
    first, second = essays.pairs.listed(essays.options)
    answer = submit(teacher, visit(teacher, first), "confirmed", "Same typos")
    assert answer.url.startswith(second.get_absolute_url())
    page = visit(teacher, answer.url)
    assert page.css_first("[data-shortcut=b]").attrs["href"] == first.get_absolute_url()
    assert submit(teacher, page, "dismissed").url == essays.get_absolute_url()

    submit(teacher, visit(teacher, first), "escalated", "Second thoughts")
    history = said(visit(teacher, first), ".history")
    assert history.index("Second thoughts") < history.index("Same typos")
    listed = teacher.api("GET", f"/pairs/{first.id}/reviews")["items"]
    assert [(r["verdict"], r["author"]) for r in listed] == [
        ("confirmed", "teacher"),
        ("escalated", "teacher"),
    ]
    assert AuditEvent.objects.filter(action="pair.reviewed").count() == 3


def test_a_verdict_for_the_group_leaves_earlier_verdicts_alone(teacher, essays):
    teacher.upload(essays, {"Gil Late": essay("ana")})
    teacher.review({"id": pair_of(essays, "Ana Ruiz", "Gil Late").id}, "dismissed")
    submit(teacher, visit(teacher, pair_of(essays, "Ana Ruiz", "Ben Okafor")), "confirmed", group=True)
    assert {names: pair["verdict"] for names, pair in teacher.pairs(essays).items()} == {
        ("Ana Ruiz", "Ben Okafor"): "confirmed",
        ("Ben Okafor", "Gil Late"): "confirmed",
        ("Ana Ruiz", "Gil Late"): "dismissed",
        ("Chloe Martin", "Dev Patel"): None,
    }


def test_a_student_who_joined_the_group_meanwhile_is_not_judged_unseen(teacher, essays):
    teacher.upload(essays, {"Gil Late": essay("ana")})
    page = visit(teacher, pair_of(essays, "Ana Ruiz", "Ben Okafor"))
    teacher.upload(essays, {"Hana Later": essay("ana")})
    assert "has changed" in said(parsed(submit(teacher, page, "confirmed", group=True), 409), "[role=alert]")
    assert not Review.objects.exists()


def test_a_verdict_on_evidence_that_has_changed_is_refused_and_keeps_its_note(teacher, pair):
    page, read = visit(teacher, pair), teacher.api("GET", f"/pairs/{pair.id}")
    more = grow(teacher, pair)
    again = parsed(submit(teacher, page, "dismissed", "A long <note>"), 409)
    assert "The evidence changed" in said(again, "[role=alert]")
    assert said(again, "textarea") == "A long <note>"
    assert opening(more) in said(again, "mark")
    body = {"verdict": "dismissed", "fingerprint": read["fingerprint"]}
    assert teacher.call("POST", f"/pairs/{pair.id}/reviews", body).status_code == 400
    assert not Review.objects.exists()
    assert submit(teacher, again, "dismissed").status_code == 302


def test_a_scan_that_leaves_the_passages_alone_does_not_refuse_a_verdict(teacher, pair):
    page = visit(teacher, pair)
    teacher.upload(pair.document_set, {"Gil Late": essay("gil")})
    assert submit(teacher, page, "dismissed").status_code == 302


@pytest.mark.parametrize(
    ("verdict", "note"),
    [("guilty", "kept"), ("confirmed", "a\0b"), ("confirmed", "x" * 20_001)],
    ids=["verdict", "nul", "length"],
)
def test_a_bad_form_saves_nothing(teacher, pair, verdict, note):
    assert said(parsed(submit(teacher, visit(teacher, pair), verdict, note), 409), "[role=alert]")
    assert not Review.objects.exists()


def test_a_verdict_outlasts_scans_and_thresholds_until_its_passages_grow(teacher, pair):
    document_set = pair.document_set
    teacher.review({"id": pair.id}, "dismissed")
    teacher.upload(document_set, {"Gil Late": essay("gil")})
    DocumentSet.objects.update(score_threshold=1, cosine_threshold=1)
    assert [(p["id"], p["verdict"]) for p in teacher.report(document_set)["pairs"]] == [
        (str(pair.id), "dismissed")
    ]
    assert not document_set.pairs.undecided().exists()

    more = grow(teacher, pair)
    assert list(document_set.pairs.undecided().filter(is_current=True)) == [pair]
    page = visit(teacher, pair)
    assert "More shared text" in said(page, ".notice")
    (new,) = (item for item in page.css(".listing li") if item.css(".badge"))
    assert opening(more) in new.text()
    submit(teacher, page, "dismissed")
    assert not Pair.objects.get(id=pair.id).is_undecided


def test_a_dismissal_does_not_close_a_case(teacher, reviewer, pair):
    teacher.review({"id": pair.id}, "escalated")
    teacher.review({"id": pair.id}, "dismissed")
    assert Case.objects.get().closed_at is None
    cases.close(reviewer.user, Case.objects.get(), "withdrawn", "As the teacher asked")
    teacher.review({"id": pair.id}, "escalated")
    case = Case.objects.get()
    assert case.closed_at is None
    assert "As the teacher asked" in case.comments.get().text


@pytest.mark.parametrize(
    ("outcome", "accepted"), [("upheld", {"confirmed"}), ("not_upheld", {"confirmed", "dismissed"})]
)
def test_no_verdict_undoes_an_outcome(teacher, reviewer, pair, outcome, accepted):
    teacher.review({"id": pair.id}, "escalated")
    cases.close(reviewer.user, Case.objects.get(), outcome, "Heard on Monday")
    closed = Case.objects.values().get()
    for verdict in ("confirmed", "dismissed", "escalated"):
        answer = teacher.call("POST", f"/pairs/{pair.id}/reviews", {"verdict": verdict})
        assert answer.status_code == (201 if verdict in accepted else 400)
        assert Case.objects.values().get() == closed
    page = visit(teacher, pair)
    assert {b.attrs["value"] for b in page.css(".verdicts button:not([disabled])")} == accepted
    assert "Heard on Monday" in said(page, ".history") and not page.css(".history a")
    key = teacher.api("GET", f"/pairs/{pair.id}")["passages"][0]["key"]
    assert teacher.call("PUT", f"/pairs/{pair.id}/passages/{key}", {"set_aside": True}).status_code == 400


def between(document_set, *names):
    ids = (str(document_set.submissions.get(name=name).id) for name in names)
    return f"/sets/{document_set.id}/between/{'/'.join(ids)}"


def test_any_two_submissions_open_without_being_stored_and_can_get_a_verdict(teacher, essays):
    url, before = between(essays, "Eunji Park", "Finn Walsh"), Pair.objects.count()
    page, described = visit(teacher, f"{url}/"), teacher.api("GET", url)
    assert Pair.objects.count() == before
    assert (described["id"], described["scored"]) == (None, False)
    assert 0 < described["cosine"] < 0.5
    assert f"Score None Word likeness (cosine) {described['cosine']:.2f}" == said(page, ".measures")
    assert page.css(".side-b [data-terms]") and not page.css(".all-terms, mark")

    submit(teacher, page, "escalated", "They sat together")
    stored = pair_of(essays, "Eunji Park", "Finn Walsh")
    assert (stored.is_current, stored.verdict, stored.score) == (False, "escalated", 0)
    assert (
        teacher.pages.get(between(essays, "Finn Walsh", "Eunji Park") + "/").url == stored.get_absolute_url()
    )
    teacher.upload(essays, {"Gil Late": essay("gil")})
    assert teacher.pairs(essays)["Eunji Park", "Finn Walsh"]["verdict"] == "escalated"
    assert "compared on request" in pdf_text(teacher.pages.get(f"/pairs/{stored.id}/report.pdf"))


def test_a_pair_that_the_scan_left_out_is_compared_on_request(teacher, pair):
    found = teacher.api("GET", f"/pairs/{pair.id}")
    url = between(pair.document_set, pair.a.name, pair.b.name)
    pair.delete()
    computed = teacher.api("GET", url)
    for field in ("words", "share_a", "share_b", "cosine", "passages"):
        assert computed[field] == found[field]
    assert opening(ONE) in said(visit(teacher, f"{url}/"), ".side-b mark")
    body = {"verdict": "confirmed", "fingerprint": computed["fingerprint"]}
    saved = teacher.api("POST", f"{url}/reviews", body)
    assert teacher.api("GET", f"/pairs/{saved['pair_id']}")["passages"] == found["passages"]


def test_only_two_submissions_of_ones_own_set_can_be_compared(teacher, outsider, essays):
    foreign = outsider.new_set({"Zoltan Quist": essay("ana")}).submissions.get()
    own = essays.submissions.first()
    for other in (foreign, own):
        url = f"/sets/{essays.id}/between/{own.id}/{other.id}"
        assert teacher.pages.get(f"{url}/").status_code == 404
        assert teacher.call("POST", f"{url}/reviews", {"verdict": "confirmed"}).status_code == 404
