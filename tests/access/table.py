"""Who may make each call. A new route or method needs a line here, or the access test fails.

A line is "METHOD path", or that and a body. Placeholders name the rows in school.py; each is also tried
with the matching row of the other course. A call other than GET must change something when allowed,
unless it is marked IDLE.
"""

from tests.access.calls import Call

IDLE = "may change nothing"

ADMINISTRATORS = frozenset({"administrator"})
REVIEWERS = ADMINISTRATORS | {"reviewer"}
TEACHERS = ADMINISTRATORS | {"teacher"}
MEMBERS = TEACHERS | {"assistant"}
STAFF = MEMBERS | {"reviewer", "outsider"}
EVERYONE = STAFF | {"anonymous", "deactivated"}

NAME = {"name": "Renamed"}
VERDICT = {"verdict": "confirmed"}
GROUP_VERDICT = VERDICT | {"fingerprint": "{group_fingerprint}", "replace": True}
UPLOAD = {"files": b"Handed in late."}
NEW_PASSWORD = dict.fromkeys(["new_password1", "new_password2"], "another quiet lighthouse")
SCHOOL = {"time_zone": "Europe/Oslo", "shares_archive": True}
NEW_MEMBER = {"username": "outsider", "role": "assistant"}

PAGES = {
    EVERYONE: [
        "GET /healthz",
        ("POST /healthz", IDLE),
        "GET /sign-in/",
        ("POST /sign-in/", {"username": "teacher", "password": "{password}"}),
        "GET /join/{join}/",
        ("POST /join/{join}/", IDLE),
        "GET /password/",
        ("POST /password/", {"username": "teacher"}, IDLE),
        "GET /password/{colleague}/{reset}/",
        ("POST /password/{colleague}/{reset}/", NEW_PASSWORD),
    ],
    STAFF: [
        "GET /",
        ("POST /", NAME),
        "POST /sample/",
        "GET /news/",
        ("POST /news/", IDLE),
        ("POST /sign-out/", IDLE),
        "GET /account/",
        ("POST /account/details/", {"first_name": "Thu", "password": "{password}"}),
        ("POST /account/password/", NEW_PASSWORD | {"password": "{password}"}),
        ("POST /account/tokens/", NAME),
    ],
    frozenset({"teacher"}): ["POST /account/tokens/{token}/revoke/"],
    MEMBERS: [
        "GET /courses/{course}/",
        ("POST /courses/{course}/", NAME),
        "GET /courses/{course}/members/",
        "GET /sets/{set}/",
        "GET /sets/{set}/?name=Crosser&order=name",
        "GET /sets/{set}/files/",
        "GET /sets/{set}/history/",
        "GET /sets/{set}/map/",
        "GET /sets/{set}/map/cells/",
        "GET /sets/{set}/matrix.csv",
        "GET /sets/{set}/pairs.csv",
        "GET /sets/{set}/progress/",
        "GET /sets/{set}/search/?q={sentence}&scope=course",
        "GET /sets/{set}/settings/",
        "GET /sets/{set}/between/{plain_submission}/{submission}/",
        (
            "POST /sets/{set}/between/{plain_submission}/{submission}/",
            VERDICT | {"seen": "{apart_fingerprint}"},
        ),
        ("POST /sets/{set}/upload/", UPLOAD),
        ("POST /sets/{set}/merge/", {"submission": ["{plain_submission}", "{classmate}"]}),
        "POST /sets/{set}/scan/",
        "POST /sets/{spare_set}/cancel/",
        "POST /sets/{spare_set}/retry/",
        "GET /scans/{scan}/",
        "GET /sheets/{sheet}/",
        ("POST /sheets/{sheet}/", {"names": [0], "answers": [1]}),
        "GET /submissions/{submission}/",
        "GET /submissions/{submission}/?text={text}&start=0&end=40",
        "GET /submissions/{submission}/files/",
        ("POST /submissions/{submission}/files/", NAME | {"form": "rename"}),
        (
            "POST /submissions/{two_files}/files/",
            {"form": "split", "split-name": "Half", "document": "{one_of_two}"},
        ),
        "POST /submissions/{submission}/unlink/",
        "GET /documents/{plain_document}/original/",
        ("POST /documents/{plain_document}/role/", {"role": "source"}),
        "GET /pairs/{plain_pair}/",
        "GET /pairs/{plain_pair}/?after={pair}",
        "GET /pairs/{plain_pair}/report.pdf",
        ("POST /pairs/{pair}/", VERDICT | {"seen": "{fingerprint}"}),
        ("POST /pairs/{pair}/passages/", {"set_aside": "{passage_key}"}),
        "GET /pairs/{pair}/group/",
        ("POST /pairs/{pair}/group/decide/", GROUP_VERDICT),
        "GET /common-passages/{passage}/",
        ("POST /common-passages/{passage}/rule/", {"kind": "copying"}),
        "POST /rulings/{ruling}/undo/",
    ],
    MEMBERS | REVIEWERS: [
        "GET /pairs/{pair}/",
        "GET /pairs/{closed_pair}/",
        "GET /pairs/{closed_pair}/report.pdf",
        "GET /pairs/{closed_pair}/copy-a.pdf",
        "GET /documents/{document}/original/",
    ],
    REVIEWERS | {"outsider"}: ["GET /documents/{their_document}/original/"],
    TEACHERS: [
        "GET /courses/{course}/settings/",
        ("POST /courses/{course}/settings/", NAME | {"form": "name"}),
        ("POST /courses/{course}/members/add/", NEW_MEMBER),
        ("POST /courses/{course}/members/invite/", {"role": "teacher"}),
        ("POST /courses/{course}/members/{colleague}/role/", {"role": "teacher"}),
        "POST /courses/{course}/members/{colleague}/remove/",
        "POST /invitations/{invitation}/revoke/",
        ("POST /sets/{set}/settings/", NAME | {"form": "general"}),
        ("POST /sets/{set}/settings/", {"form": "archive", "compared_sets": ["{spare_set}"]}),
        ("POST /sets/{set}/thresholds/", {"score_threshold": 0.9}),
        ("POST /sets/{set}/blind/", {"hides_names": "1"}),
        "POST /sets/{spare_set}/abandon-upload/",
        *(
            f"{method} /{row}/delete/"
            for method in ("GET", "POST")
            for row in (
                "courses/{spare_course}",
                "sets/{spare_set}",
                "submissions/{plain_submission}",
                "documents/{plain_document}",
            )
        ),
    ],
    REVIEWERS: [
        "GET /dashboard/",
        "GET /dashboard/?course={course}&status=all",
        "GET /dashboard/cases/{case}/",
        ("POST /dashboard/cases/{case}/assign/", {"assignee": "{reviewer}"}),
        ("POST /dashboard/cases/{case}/comment/", {"text": "Seen."}),
        ("POST /dashboard/cases/{case}/close/", {"outcome": "upheld"}),
        "POST /dashboard/cases/{closed_case}/reopen/",
        "GET /dashboard/charts/",
        "GET /dashboard/recurring/",
        "GET /dashboard/students/?q=e",
        "GET /dashboard/students/{student}/",
        "GET /dashboard/students/{student}/with/{their_student}/",
    ],
    ADMINISTRATORS: [
        "GET /dashboard/audit/",
        "GET /dashboard/audit.csv",
        "GET /dashboard/courses/",
        "GET /dashboard/health/",
        "POST /dashboard/health/sets/{spare_set}/retry/",
        "GET /dashboard/people/",
        ("POST /dashboard/people/invite/", {"role": "administrator"}),
        "GET /dashboard/people/{colleague}/",
        ("POST /dashboard/people/{colleague}/role/", {"role": "administrator"}),
        "POST /dashboard/people/{colleague}/deactivate/",
        "POST /dashboard/people/{colleague}/reset-link/",
        "POST /dashboard/people/{leaver}/reactivate/",
        "GET /dashboard/settings/",
        ("POST /dashboard/settings/", SCHOOL),
        "GET /dashboard/students/{plain_student}/",
        "GET /dashboard/students/{student}/with/{plain_student}/",
        ("POST /dashboard/submissions/{submission}/student/", IDLE),
        "GET /students/{student}/export/",
        "POST /students/{student}/export/",
        "GET /students/{student}/erase/",
        ("POST /students/{student}/erase/", {"understood": "on"}),
    ],
}

API = {
    EVERYONE: [
        *(f"GET /{name}" for name in ("docs", "openapi.json")),
        *((f"POST /{name}", IDLE) for name in ("docs", "openapi.json")),
    ],
    frozenset(): ["GET /", "POST /"],
    STAFF: [
        "GET /courses",
        ("POST /courses", NAME),
        "POST /sample",
        "GET /notifications",
        ("POST /notifications/read", IDLE),
        "GET /invitations",
        "GET /me",
        ("PATCH /me", {"first_name": "Thu"}),
        ("PUT /me/password", {"current_password": "{password}", "new_password": "another quiet lighthouse"}),
        "GET /me/tokens",
        ("POST /me/tokens", NAME),
    ],
    frozenset({"teacher"}): ["DELETE /me/tokens/{token}"],
    MEMBERS: [
        "GET /courses/{course}",
        "GET /courses/{course}/members",
        "GET /courses/{course}/schedule",
        "GET /courses/{course}/sets",
        ("POST /courses/{course}/sets", NAME),
        "GET /sets/{set}",
        "GET /sets/{set}/common-passages",
        "GET /sets/{set}/files",
        "GET /sets/{set}/matrix",
        "GET /sets/{set}/matrix.csv",
        "GET /sets/{set}/not-checked",
        "GET /sets/{set}/own-work",
        "GET /sets/{set}/pairs.csv",
        "GET /sets/{set}/queue",
        "GET /sets/{set}/report",
        "GET /sets/{set}/rulings",
        "GET /sets/{set}/scans",
        "GET /sets/{set}/schedule",
        "GET /sets/{set}/summary",
        "GET /sets/{set}/unopened-files",
        "GET /sets/{set}/warnings",
        "GET /sets/{set}/search?q={sentence}&scope=course",
        "GET /sets/{spare_set}/sheets",
        "GET /sets/{set}/between/{plain_submission}/{submission}",
        ("POST /sets/{set}/between/{plain_submission}/{submission}/reviews", VERDICT),
        ("POST /sets/{set}/files", UPLOAD),
        "POST /sets/{set}/scans",
        "POST /sets/{spare_set}/cancel",
        "POST /sets/{spare_set}/retry",
        "GET /scans/{scan}/changes",
        ("PUT /sheets/{sheet}/columns", {"name_columns": [0], "answer_columns": [1]}),
        "GET /submissions/{submission}/matches",
        ("PUT /submissions/{submission}/name", NAME),
        ("POST /submissions/{plain_submission}/merge", {"others": ["{classmate}"]}),
        ("POST /submissions/{two_files}/split", NAME | {"documents": ["{one_of_two}"]}),
        "POST /submissions/{submission}/unlink",
        "GET /documents/{plain_document}/original",
        ("PUT /documents/{plain_document}/role", {"role": "source"}),
        "GET /pairs/{plain_pair}",
        "GET /pairs/{plain_pair}/reviews",
        "GET /pairs/{plain_pair}/report.pdf",
        ("POST /pairs/{pair}/reviews", VERDICT),
        ("PUT /pairs/{pair}/passages/{passage_key}", {"set_aside": True}),
        "GET /pairs/{pair}/group",
        "GET /pairs/{pair}/group/pairs",
        ("POST /pairs/{pair}/group/reviews", GROUP_VERDICT),
        "GET /common-passages/{passage}/holders",
        ("POST /common-passages/{passage}/rulings", {"kind": "copying"}),
        "DELETE /rulings/{ruling}",
    ],
    MEMBERS | REVIEWERS: [
        "GET /pairs/{pair}",
        "GET /pairs/{closed_pair}",
        "GET /pairs/{closed_pair}/reviews",
        "GET /pairs/{closed_pair}/report.pdf?student=a",
        "GET /documents/{document}/original",
    ],
    TEACHERS: [
        ("PATCH /courses/{course}", NAME),
        ("PUT /courses/{course}/schedule", {"every": "day"}),
        ("POST /courses/{course}/members", NEW_MEMBER),
        ("PUT /courses/{course}/members/{colleague}", {"role": "teacher"}),
        "DELETE /courses/{course}/members/{colleague}",
        ("POST /courses/{course}/invitations", {"role": "teacher"}),
        "DELETE /invitations/{invitation}",
        ("PATCH /sets/{set}", NAME | {"compared_sets": ["{spare_set}"]}),
        ("PUT /sets/{set}/blind", {"hides_names": True}),
        ("PUT /sets/{set}/schedule", {"every": "day"}),
        "DELETE /sets/{set}/schedule",
        "DELETE /sets/{spare_set}/failed-uploads",
        "DELETE /courses/{spare_course}",
        "DELETE /sets/{spare_set}",
        "DELETE /submissions/{plain_submission}",
        "DELETE /documents/{plain_document}",
    ],
    REVIEWERS: [
        "GET /cases?course={course}&status=all",
        "GET /cases/{case}",
        "GET /cases/{closed_case}/history",
        ("PUT /cases/{case}/assignee", {"assignee_id": "{reviewer}"}),
        ("POST /cases/{case}/comments", {"text": "Seen."}),
        ("POST /cases/{case}/close", {"outcome": "upheld"}),
        "POST /cases/{closed_case}/reopen",
        "GET /recurring-pairs",
        "GET /reviewers",
        "GET /students?q=e",
        "GET /students/{student}",
        "GET /students/{student}/cases",
        "GET /trends",
    ],
    ADMINISTRATORS: [
        *(
            f"GET /{name}"
            for name in ("audit", "audit.csv", "health", "jobs", "school", "school/courses", "users")
        ),
        ("PUT /school", SCHOOL | {"retention_days": None}),
        ("POST /invitations", {"role": "administrator"}),
        "GET /users/{colleague}",
        ("PUT /users/{colleague}/role", {"role": "administrator"}),
        ("POST /users/{colleague}/deactivate", {"successor": "outsider"}),
        "POST /users/{colleague}/reset-link",
        "POST /users/{leaver}/reactivate",
        "GET /students/{plain_student}",
        "GET /students/{student}/cases?other={plain_student}",
        "GET /students/{student}/submissions",
        "GET /students/{student}/export",
        "POST /students/{student}/erase",
        "GET /submissions?q=e",
        ("POST /submissions/{submission}/student", IDLE),
    ],
}


def call(line, allowed, prefix):
    request, *rest = (line,) if isinstance(line, str) else line
    method, path = request.split()
    body = next((part for part in rest if isinstance(part, dict)), {})
    return Call(method, prefix + path, allowed, body, changes=method != "GET" and IDLE not in rest)


CALLS = [
    call(line, allowed, prefix)
    for prefix, table in (("", PAGES), ("/api/v1", API))
    for allowed, lines in table.items()
    for line in lines
]
