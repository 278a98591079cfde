"""schemathesis makes valid and invalid requests from the OpenAPI document. None may cause a 500.

For a longer run: FUZZ_EXAMPLES=200 pytest tests/production/test_api_fuzz.py
"""

import os
import re

import requests
import schemathesis
from django.db import connection, transaction
from hypothesis import HealthCheck, Phase, given, reject, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from plagcheck import models
from tests.essays import a_class, essay
from tests.teaching import work

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "15"))
REQUEST_PARTS = ("method", "url", "headers", "params", "json", "data", "files")
UUID = re.compile(r"[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}")


def furnish(person, colleague):
    """A row of every kind, by the name that its id has in paths. A made-up id would only ever get a 404."""
    common = essay("common", 3)
    texts = a_class() | {f"Student {number}": f"{common}\n\n{essay(number, 6)}" for number in range(12)}
    essays = person.new_set(texts)
    person.review(person.report(essays)["pairs"][0], "escalated")
    answers = "Name,Answer\n" + "".join(
        f"{name},{essay(name, 3)}\n" for name in ("Ivy Chen", "Jon Berg", "Kim Lee")
    )
    person.send(
        essays, files={"form.csv": answers.encode(), "ruizana_5012_77_essay.txt": essay("id").encode()}
    )
    work()
    person.api("POST", f"/courses/{essays.course_id}/members", {"username": "outsider", "role": "assistant"})
    person.api("POST", f"/courses/{essays.course_id}/invitations", {"role": "teacher"})
    pair = essays.pairs.exclude(verdict="").get()
    rows = {
        "course_id": essays.course,
        "set_id": essays,
        "scan_id": essays.scans.latest("created_at"),
        "pair_id": pair,
        "case_id": pair.case,
        "submission_id": pair.a,
        "a_id": pair.a,
        "b_id": essays.submissions.get(name="Finn Walsh"),
        "document_id": pair.a.documents.get(),
        "sheet_id": essays.sheets.get(),
        "passage_id": essays.common_passages.first(),
        "ruling_id": models.Ruling.objects.create(document_set=essays, kind="copying", text=common),
        "student_id": models.Student.objects.first(),
        "user_id": colleague.user,
        "token_id": person.user.api_tokens.get(),
        "invitation_id": models.Invitation.objects.get(),
    }
    return {name: str(row.pk) for name, row in rows.items()}


def with_real_ids(value, draw):
    if isinstance(value, dict):
        return {key: with_real_ids(item, draw) for key, item in value.items()}
    if isinstance(value, list):
        return [with_real_ids(item, draw) for item in value]
    return draw() if isinstance(value, str) and UUID.fullmatch(value) else value


def send(person, case):
    """Through Django's client, and then undone, so that each request meets the same rows."""
    options = case.as_transport_kwargs(base_url="http://testserver/")
    try:
        request = requests.Request(**{key: options.get(key) for key in REQUEST_PARTS}).prepare()
    except (ValueError, TypeError):
        reject()  # no client could send it
    with transaction.atomic():
        kind = request.headers.get("Content-Type", "")
        answer = person.client.generic(request.method, request.path_url, request.body or b"", kind)
        answer.getvalue()  # a streamed answer does its work only now
        connection.check_constraints()
        transaction.set_rollback(True)
    return answer.status_code


def fuzz(person, operation, ids):
    """The statuses that the operation gave."""
    statuses = set()
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    @given(cases, st.randoms())
    def no_server_error(case, random):
        def any_id():
            return random.choice(list(ids.values()))

        case.path_parameters = {name: ids.get(name, made) for name, made in case.path_parameters.items()}
        case.query, case.body = with_real_ids(case.query, any_id), with_real_ids(case.body, any_id)
        statuses.add(status := send(person, case))
        assert status < 500
        assert status != 405, "another route hides this one"

    no_server_error()
    return statuses


def test_no_request_causes_a_server_error(administrator, outsider, subtests):
    ids = furnish(administrator, outsider)
    schema = schemathesis.openapi.from_dict(administrator.api("GET", "/openapi.json"))
    operations = [result.ok() for result in schema.get_all_operations()]
    succeeded = []
    for operation in operations:
        with subtests.test(operation.label):
            succeeded.append(min(fuzz(administrator, operation, ids)) < 300)
    assert sum(succeeded) > 0.8 * len(operations), "the requests are not getting past the front door"
