"""Every route and method, in every role. tests/access/table.py says who may do what."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from plagcheck.api import api
from plagcheck.models import DocumentSet
from tests.access.calls import Call, Caller, routes
from tests.access.school import TwoCourses
from tests.access.table import ADMINISTRATORS, CALLS, EVERYONE, STAFF

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
AUDIT_LOG = {"plagcheck_auditevent"}


@pytest.fixture
def caller(database):
    return Caller(TwoCourses())


def leaks(caller, role, answer):
    return sorted(
        found for secrets in caller.school.kept_from[role] for found in secrets.found_in(answer.text)
    )[:5]


def faults(caller, call, role):
    answer = caller.make(call, role)
    if found := leaks(caller, role, answer):
        yield f"gives away {found}"
    if role in call.allowed:
        if answer.status >= 400 or answer.is_turned_away:
            yield f"is refused with {answer.status}"
        elif call.changes and not answer.changed:
            yield "changes nothing, so its refusal to others shows nothing"
        elif call.method == "GET" and answer.changed - AUDIT_LOG:
            yield f"changes {answer.changed}"
    else:
        if not (answer.status == 404 or (role not in STAFF and answer.is_turned_away)):
            yield f"is answered with {answer.status}"
        if answer.changed:
            yield f"changes {answer.changed}"


def assert_none(found):
    assert not found, "\n" + "\n".join(found)


def test_the_table_knows_every_route():
    served = {route for route, _name in routes() if not route.startswith("repair/")}
    assert_none(sorted(served - {call.route for call in CALLS}))


def test_the_table_knows_every_documented_api_call():
    """Of two routers that declare one path, the first hides the second's methods from the resolver."""
    listed = {(call.route, call.method) for call in CALLS}
    documented = [
        Call(method.upper(), path, EVERYONE, {}, changes=False)
        for path, methods in api.get_openapi_schema()["paths"].items()
        for method in methods
    ]
    assert_none([str(call) for call in documented if (call.route, call.method) not in listed])


def test_no_two_pages_share_a_name():
    names = Counter(name for route, name in routes() if not route.startswith(("api/", "repair/")))
    assert_none([name for name, count in names.items() if count > 1])


def test_each_role_gets_what_the_table_says_and_no_more(caller):
    tries = [(call, role) for call in CALLS for role in sorted(EVERYONE)]
    assert_none([f"{call} as {role} {fault}" for call, role in tries for fault in faults(caller, call, role)])


def test_an_id_from_another_course_opens_nothing_wherever_it_is_put(caller):
    """In turn, each id in a path, query or body is swapped for its like in the course of the outsider."""
    school, found = caller.school, []
    for call in (call for call in CALLS if "teacher" in call.allowed and call.allowed != EVERYONE):
        for name in sorted(call.placeholders & school.theirs.ids.keys()):
            answer = caller.make(call, "teacher", school.ids | {name: school.theirs.ids[name]})
            is_in_path = f"{{{name}}}" in call.path.partition("?")[0]
            if answer.status >= 500 or (is_in_path and answer.status != 404):
                found.append(f"{call} with their {name} is answered with {answer.status}")
            if harm := answer.changed or leaks(caller, "teacher", answer):
                found.append(f"{call} with their {name} changes or gives away {harm}")
    assert_none(found)


def test_no_answer_to_a_teacher_names_a_student_under_blind_review(caller):
    DocumentSet.objects.update(hides_names=True)
    named = re.compile(rf"(?:Bystander|Crosser){caller.school.ours.mark}", re.IGNORECASE)
    calls = [call for call in CALLS if "teacher" in call.allowed]
    assert_none([str(call) for call in calls if named.search(caller.make(call, "teacher").text)])


def test_methods_that_the_table_leaves_out_do_nothing(caller):
    """A page may take PUT, PATCH or DELETE for a GET. Anything else that is not a 405 needs a line."""
    listed, found = {(call.route, call.method): call for call in reversed(CALLS)}, []
    for route, example in {route: call for (route, _method), call in listed.items()}.items():
        for method in (method for method in METHODS if (route, method) not in listed):
            call = replace(listed.get((route, "GET"), example), method=method, body={}, changes=False)
            answer = caller.make(call, "teacher" if "teacher" in call.allowed else "administrator")
            if answer.status == 405:
                continue
            if method in ("GET", "POST") or answer.changed or (route, "GET") not in listed:
                found.append(f"{call} is not in the table, and is answered with {answer.status}")
            for role in sorted(EVERYONE - call.allowed):
                found += [f"{call} as {role} {fault}" for fault in faults(caller, call, role)]
    assert_none(found)


def test_the_repair_pages_open_only_to_administrators(caller):
    paths = {route for route, _name in routes() if route.startswith("repair/")}
    found = []
    for route in sorted(paths):
        path = "/" + re.sub(r"\(\?P<\w+>.*?\)|<.*?>", "plagcheck", route).removesuffix("$")
        for call in (Call(method, path, ADMINISTRATORS, {}, changes=False) for method in ("GET", "POST")):
            for role in sorted(EVERYONE - ADMINISTRATORS):
                answer = caller.make(call, role)
                is_sent_away = (
                    answer.location.startswith(("/sign-in/", "/repair/login/")) or route == "repair/logout/"
                )
                if answer.changed or not (answer.status == 404 or (answer.status == 302 and is_sent_away)):
                    found.append(f"{call} as {role} is answered with {answer.status}")
    assert_none(found)


def test_a_leak_or_a_change_would_be_noticed(caller):
    """What an administrator rightly gets must count as a leak, were a teacher to get it."""
    for path in (
        "/pairs/{pair}/",
        "/api/v1/pairs/{pair}",
        "/pairs/{pair}/report.pdf",
        "/sets/{set}/pairs.csv",
    ):
        answer = caller.make(Call("GET", path, EVERYONE, {}, changes=False), "administrator")
        assert leaks(caller, "teacher", answer), path
    wrongly_listed = Call("DELETE", "/api/v1/rulings/{ruling}", ADMINISTRATORS, {}, changes=True)
    assert len(list(faults(caller, wrongly_listed, "teacher"))) == 2
