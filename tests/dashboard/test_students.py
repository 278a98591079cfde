import pytest

from plagcheck.models import DocumentSet, Student, Submission
from plagcheck.services import jobs
from tests.dashboard.raising import raise_case, student
from tests.essays import essay
from tests.teaching import work


def names(person, q=""):
    return [row["student"]["name"] for row in person.client.get("/api/v1/students", {"q": q}).json()["items"]]


def recurring(person):
    rows = person.api("GET", "/recurring-pairs")["items"]
    return [(*(s["name"] for s in row["students"]), row["occasions"]) for row in rows]


@pytest.fixture
def second_case(teacher, essays, case):
    texts = {"Ben Okafor": essay(1), "Ana Ruiz": essay(1), "Finn Walsh": essay(2)}
    return raise_case(
        teacher, teacher.new_set(texts, course=essays.course, name="Essay 2"), "Ana Ruiz", "Ben Okafor"
    )


def test_a_reviewer_finds_only_students_who_have_cases(reviewer, administrator, case):
    assert names(reviewer) == names(administrator) == ["Ana Ruiz", "Ben Okafor"]
    assert (names(reviewer, "walsh"), names(administrator, "walsh")) == ([], ["Finn Walsh"])
    assert "Walsh" not in reviewer.pages.get("/dashboard/students/", {"q": "finn"}).text
    assert reviewer.pages.get(f"/dashboard/students/{student('Finn Walsh').id}/").status_code == 404


@pytest.mark.parametrize(
    ("q", "expected"),
    [
        ("nunez, JOSE", ["José Núñez"]),
        ("Jose\u0301", ["José Núñez"]),
        ("иванова", ["Анна Иванова"]),
        ("o'neil", ["Pat O'Neil"]),
        (".*", []),
        ("[(\\", []),
    ],
)
def test_search_forgives_case_accents_and_order(administrator, teacher, q, expected):
    teacher.new_set({name: essay(name) for name in ("José Núñez", "Анна Иванова", "Pat O'Neil")})
    assert names(administrator, q) == expected


def test_a_students_cases_span_sets_and_a_pair_recurs(reviewer, teacher, essays, case, second_case):
    raise_case(teacher, essays, "Chloe Martin", "Dev Patel")
    ana, ben, dev = student("Ana Ruiz"), student("Ben Okafor"), student("Dev Patel")
    assert [row["set_name"] for row in reviewer.api("GET", f"/students/{ana.id}/cases")["items"]] == [
        "Essay 2",
        "Essay 1",
    ]
    assert reviewer.api("GET", f"/students/{ana.id}/cases?other={dev.id}")["count"] == 0
    assert len(reviewer.pages.get(f"/dashboard/students/{ben.id}/with/{ana.id}/").context["rows"]) == 2
    assert recurring(reviewer) == [("Ana Ruiz", "Ben Okafor", 2)]

    reviewer.api("POST", f"/cases/{case.id}/close", {"outcome": "not_upheld"})
    assert recurring(reviewer) == []
    tally = reviewer.api("GET", f"/students/{ana.id}")["cases"]
    assert tally == {"all": 2, "open": 1, "upheld": 0, "not_upheld": 1, "withdrawn": 0}


def test_one_match_raised_in_both_its_sets_does_not_recur(reviewer, teacher, essays):
    later = teacher.new_set(
        {"Gail Moss": essay("eunji"), "Hal Reed": essay(1)}, course=essays.course, name="B"
    )
    jobs.scan_now(teacher.user, essays)
    work()
    raise_case(teacher, later, "Eunji Park (Essay 1)", "Gail Moss")
    raise_case(teacher, essays, "Eunji Park", "Gail Moss (B)")
    assert recurring(reviewer) == []


def test_blind_review_holds_throughout_the_dashboard(administrator, reviewer, essays, case, second_case):
    ana = student("Ana Ruiz")
    reviewer.api("POST", f"/cases/{case.id}/comments", {"text": "Ask Ana Ruiz."})
    reviewer.api("POST", f"/cases/{case.id}/close", {"outcome": "upheld", "note": "Okafor resubmits."})
    DocumentSet.objects.filter(id=essays.id).update(hides_names=True)

    for person in (reviewer, administrator):
        shown = person.pages.get(case.get_absolute_url()).text
        shown += person.pages.get("/dashboard/", {"status": "closed"}).text
        shown += "".join(person.call("GET", f"/cases/{case.id}{end}").text for end in ("", "/history"))
        assert [word for word in ("Ruiz", "Okafor", str(ana.id)) if word in shown] == []
        assert [row["id"] for row in person.api("GET", f"/students/{ana.id}/cases")["items"]] == [
            str(second_case.id)
        ]
        assert recurring(person) == []

    hidden = ana.submissions.get(document_set=essays)
    for path in ("/submissions?q=ruiz", f"/students/{ana.id}/submissions"):
        found = {row["set_name"]: row["name"] for row in administrator.api("GET", path)["items"]}
        assert found == {"Essay 1": None, "Essay 2": "Ana Ruiz"}
    assert str(hidden.id) not in administrator.pages.get("/dashboard/students/", {"q": "ruiz"}).text
    assert administrator.call("POST", f"/submissions/{hidden.id}/student").status_code == 400


def test_work_with_no_student_can_be_found_and_erased(administrator, teacher):
    teacher.new_set({"essay 17": essay(1), "essay 18": essay(2)})
    assert not Student.objects.exists()
    [found] = administrator.pages.get("/dashboard/students/", {"q": "essay 17"}).context["work_rows"]
    administrator.pages.post(f"/dashboard/submissions/{found.id}/student/")
    record = administrator.api("POST", f"/submissions/{found.id}/student")
    assert Student.objects.count() == 1
    administrator.api("POST", f"/students/{record['id']}/erase")
    assert list(Submission.objects.values_list("name", flat=True)) == ["essay 18"]
