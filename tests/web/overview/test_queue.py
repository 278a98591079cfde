import pytest
from django.urls import reverse
from django.utils import timezone

from plagcheck.models import AuditEvent, Case, Membership, Pair, Review
from plagcheck.services import pair_facts, queue
from tests.essays import LIFTED, a_class, essay
from tests.teaching import Person, work
from tests.web.overview.reading import cases, honest, page, texts, trio

COPY, LIFT = {"Ana Ruiz", "Ben Okafor"}, {"Chloe Martin", "Dev Patel"}


@pytest.fixture
def mixed(teacher):
    return teacher.new_set(a_class() | trio())


def stored(teacher, document_set, *names):
    return Pair.objects.get(id=teacher.pairs(document_set)[tuple(sorted(names))]["id"])


def decide(person, group, verdict, **fields):
    body = {"verdict": verdict, "fingerprint": group["fingerprint"], **fields}
    return person.pages.post(reverse("group_decide", args=[group["id"]]), body, follow=True)


def largest(teacher, document_set):
    return teacher.api("GET", f"/sets/{document_set.id}/queue?order=size")["items"][0]


def test_the_first_sentence_accounts_for_everything(teacher, essays):
    assert texts(page(teacher, "set", essays.id), ".sentence") == [
        "6 submissions: 4 need a look, and every file was checked."
    ]
    teacher.send(essays, files={"Zed Quinn.pdf": b"%PDF-1.7 cut short"})
    work()
    for pair in teacher.pairs(essays).values():
        teacher.review(pair, "dismissed")
    html = page(teacher, "set", essays.id)
    assert texts(html, ".sentence") == ["6 submissions: all reviewed, and 1 file was not checked."]
    reason = teacher.report(essays)["not_checked"][0]["reason"]
    assert texts(html, "#not-checked li") == [f"Zed Quinn.pdf {reason}"]


def test_an_empty_set_asks_for_files(teacher):
    empty = teacher.new_set()
    html = page(teacher, "set", empty.id)
    assert html.css("form[data-upload]")
    assert not html.css("#queue, #add-files")
    assert "at least two submissions" in page(teacher, "set_map", empty.id).text()
    assert "No sentence" in page(teacher, "set_search", empty.id, q="anything").text()


def test_a_set_with_nothing_readable_says_why(teacher):
    document_set = teacher.new_set()
    teacher.send(document_set, files={"Zed Quinn.pdf": b"%PDF-1.7 cut short"})
    work()
    html = page(teacher, "set", document_set.id)
    assert "Zed Quinn.pdf" in texts(html, "#not-checked")[0]
    assert "none is flagged" not in html.text()


def test_the_last_report_stays_during_a_scan(teacher, essays):
    teacher.send(essays, files={"Late.txt": essay("late").encode()})
    html = page(teacher, "set", essays.id)
    assert html.css("#progress")
    assert texts(html, ".sentence") == ["6 submissions: 4 need a look, as of the last scan."]
    assert cases(html) == [COPY, LIFT]


def test_connected_pairs_are_one_case(teacher, mixed):
    html = page(teacher, "set", mixed.id, order="size")
    assert cases(html) == ["Group of 3", COPY, LIFT]
    assert len(html.css(".group .inside .pair")) == 3
    assert html.css(".group-verdict")
    assert not page(teacher, "set", mixed.id, name="Gus").css(".group-verdict")  # one pair is out of sight
    (excerpt,) = texts(page(teacher, "group", largest(teacher, mixed)["id"]), "figure blockquote")
    assert excerpt[:200] == essay("trio")[:200]


def test_a_large_group_takes_one_row_and_has_pages_of_its_own(teacher):
    document_set = teacher.new_set(dict.fromkeys(honest(70), essay("same")))
    html = page(teacher, "set", document_set.id)
    assert cases(html) == ["Group of 70"]
    assert len(html.css("#cases li.pair")) == 5
    group = largest(teacher, document_set)
    assert page(teacher, "set_map", document_set.id).css(".graph .web")
    seen = set()
    for number in range(1, group["pair_count"] // 25 + 2):
        seen |= set(texts(page(teacher, "group", group["id"], page=number), "#pairs bdi"))
    assert seen == set(honest(70))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"name": "patel dev"}, [LIFT]),
        ({"name": "NOVAK"}, ["Group of 3"]),
        ({"name": "Finn"}, []),
        ({"state": "confirmed"}, [COPY]),
        ({"state": "confirmed", "name": "Dev"}, []),
        ({"order": "name"}, [COPY, LIFT, "Group of 3"]),
        ({}, ["Group of 3", LIFT, COPY]),
        ({"order": "?", "state": "?", "page": "x", "name": "\0"}, ["Group of 3", LIFT, COPY]),
    ],
)
def test_filtering_and_sorting(teacher, mixed, query, expected):
    teacher.review(teacher.pairs(mixed)["Ana Ruiz", "Ben Okafor"], "confirmed")
    assert cases(page(teacher, "set", mixed.id, **query)) == expected


def test_the_next_pair_finishes_a_group_and_goes_round(teacher, mixed):
    pair, seen = stored(teacher, mixed, *LIFT), []
    while pair:
        seen.append(pair.a.name in trio())
        teacher.review({"id": pair.id}, "dismissed")
        pair = mixed.pairs.filter(id=queue.place_of(pair).following).first()
    assert seen in ([False, True, True, True, False], [False, False, True, True, True])


def test_a_pair_is_never_its_own_next(teacher, essays):
    teacher.review(teacher.pairs(essays)["Ana Ruiz", "Ben Okafor"], "dismissed")
    assert queue.place_of(stored(teacher, essays, *LIFT)).following is None


def test_a_verdict_on_a_group_keeps_those_already_given(teacher, mixed):
    teacher.review(teacher.pairs(mixed)["Gus Berg", "Hana Ito"], "dismissed")
    assert (
        "Confirmed: 2 pairs." in decide(teacher, largest(teacher, mixed), "confirmed", note="one text").text
    )
    assert {names: pair["verdict"] for names, pair in teacher.pairs(mixed).items()} == {
        ("Gus Berg", "Hana Ito"): "dismissed",
        ("Gus Berg", "Ivo Novák"): "confirmed",
        ("Hana Ito", "Ivo Novák"): "confirmed",
        ("Ana Ruiz", "Ben Okafor"): None,
        ("Chloe Martin", "Dev Patel"): None,
    }
    assert Review.objects.filter(note="one text").count() == 2

    group = largest(teacher, mixed)
    body = {"verdict": "escalated", "fingerprint": group["fingerprint"]}
    assert teacher.call("POST", f"/pairs/{group['id']}/group/reviews", body).status_code == 400
    assert teacher.api("POST", f"/pairs/{group['id']}/group/reviews", body | {"replace": True}) == {
        "reviewed": 3
    }


def test_a_student_who_joined_the_group_meanwhile_is_not_judged_unseen(teacher, mixed):
    group = largest(teacher, mixed)
    teacher.upload(mixed, {"Late Comer": essay("trio")})
    assert "This group has changed" in decide(teacher, group, "confirmed").text
    assert not Review.objects.exists()


def test_a_dismissed_pair_that_was_never_flagged_joins_no_groups(teacher, essays):
    ana, dev = (essays.submissions.get(name=name) for name in ("Ana Ruiz", "Dev Patel"))
    Pair.objects.create(document_set=essays, a=ana, b=dev, verdict="dismissed")
    assert cases(page(teacher, "set", essays.id)) == [COPY, LIFT, {"Ana Ruiz", "Dev Patel"}]


def test_a_threshold_changes_the_list_without_a_scan_and_reviewed_pairs_stay(teacher, essays):
    essays.pairs.filter(id=stored(teacher, essays, *LIFT).id).update(score=0.6)
    lifted, url = (
        teacher.pairs(essays)["Chloe Martin", "Dev Patel"],
        reverse("set_thresholds", args=[essays.id]),
    )
    teacher.pages.post(url, {"score_threshold": 0.61})
    assert cases(page(teacher, "set", essays.id)) == [COPY]
    assert not essays.jobs.exists()

    teacher.review(lifted, "dismissed")
    html = page(teacher, "set", essays.id)
    assert cases(html) == [COPY, LIFT]
    assert "below the thresholds" in texts(html, "#cases li")[1]
    assert AuditEvent.objects.filter(action="set.changed").count() == 1


@pytest.mark.parametrize("value", ["0.01", "2", "nan", "much"])
def test_a_threshold_out_of_range_is_refused(teacher, essays, value):
    before = essays.options
    answer = teacher.pages.post(
        reverse("set_thresholds", args=[essays.id]), {"cosine_threshold": value}, follow=True
    )
    assert 'role="alert"' in answer.text
    essays.refresh_from_db()
    assert essays.options == before


def test_an_assistant_sees_the_thresholds_and_cannot_move_them(teacher, essays):
    assistant = Person("assistant")
    Membership.objects.create(course=essays.course, user=assistant.user, role="assistant")
    assert len(page(assistant, "set", essays.id).css("[type=range][disabled]")) == 2
    moved = assistant.pages.post(reverse("set_thresholds", args=[essays.id]), {"score_threshold": 0.9})
    assert moved.status_code == 404


def test_the_histogram_counts_each_submission_once(teacher, essays):
    for standing, score in zip(essays.standings.all(), (0, 0.049, 0.35, 0.5, 0.99, 1), strict=True):
        essays.standings.filter(pk=standing.pk).update(highest_score=score)
    counts = teacher.api("GET", f"/sets/{essays.id}/summary")["histogram"]
    assert {step: count for step, count in enumerate(counts) if count} == {0: 2, 7: 1, 10: 1, 19: 2}
    assert texts(page(teacher, "set", essays.id), ".histogram .count") == ["2", "1", "1", "2"]


def test_changed_evidence_and_outcomes_show(teacher, essays):
    teacher.review(teacher.pairs(essays)["Ana Ruiz", "Ben Okafor"], "escalated")
    teacher.review(teacher.pairs(essays)["Chloe Martin", "Dev Patel"], "dismissed")
    Case.objects.update(closed_at=timezone.now(), outcome="upheld")
    essays.pairs.filter(verdict="dismissed").update(since_review="grew")
    grown, closed = texts(page(teacher, "set", essays.id), "#cases li")
    assert "More shared text since the review" in grown
    assert grown.endswith("To review")
    assert "Case closed: Upheld" in closed


def test_passages_set_aside_are_not_counted(teacher, essays):
    pair = stored(teacher, essays, *LIFT)
    assert f"{len(LIFTED.split())} words shared" in texts(page(teacher, "set", essays.id), "#cases li")[1]
    pair.set_aside = [pair_facts.places(passage) for passage in pair.finding.passages]
    pair.save()
    assert "No passage that counts · some set aside" in texts(page(teacher, "set", essays.id), "#cases li")[1]


def test_own_earlier_work_is_listed_apart_until_the_link_is_undone(teacher, essays):
    final = teacher.new_set({"Finn Walsh": essay("finn")} | honest(3), course=essays.course, name="Final")
    html = page(teacher, "set", final.id)
    assert cases(html) == []
    assert "Probably own earlier work" in texts(html, "#own-work li")[0]

    teacher.pages.post(html.css_first("#own-work form").attributes["action"])
    work()
    html = page(teacher, "set", final.id)
    assert cases(html) == [{"Finn Walsh", "Finn Walsh (Essay 1)"}]
    assert texts(html, ".sentence")[0].startswith("4 submissions: 1 needs a look")
