"""Pages and lists ask the database as often with much data as with little."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from plagcheck.models import Authorship, Case, DocumentSet, Job, Pair, Student, Submission, User
from plagcheck.services import audit, cases, courses, invitations, members, tokens

PAGES = "/ /students/ /students/?q=a /recurring/ /charts/ /courses/ /people/ /health/ /audit/ /audit/?q=c"
LISTS = (
    "cases students submissions?q=a recurring-pairs trends users invitations reviewers jobs audit me/tokens"
)


def grow(administrator, first, numbers):
    """For each number, a colleague and a course, and two cases between a student and `first`."""
    for number in numbers:
        user = User.objects.create_user(f"colleague{number}", is_reviewer=True)
        course = courses.create_course(user, f"Course {number}")
        members.add(user, first.course, user, "assistant")
        invitations.to_course(administrator, first.course, "assistant")
        tokens.create(administrator, "script")
        other = Student.objects.create(name=f"Pat {number}", course=course)
        for name in ("One", "Two"):
            document_set = DocumentSet.objects.create(course=course, name=name)
            a, b = (Submission.objects.create(document_set=document_set, name=s.name) for s in (first, other))
            Authorship.objects.bulk_create(
                [Authorship(submission=a, student=first), Authorship(submission=b, student=other)]
            )
            pair = Pair.objects.create(
                document_set=document_set, a=a, b=b, verdict="confirmed", is_current=True
            )
            audit.record(user, "case.commented", Case.objects.create(pair=pair, assignee=user))
            Job.objects.create(document_set=document_set, kind="scan", state="failed")
        cases.comment(user, Case.objects.earliest("created_at"), "Seen.")


def test_the_number_of_queries_does_not_grow(administrator):
    course = courses.create_course(administrator.user, "History")
    first = Student.objects.create(name="Ana Ruiz", course=course)
    grow(administrator.user, first, range(2))
    case = Case.objects.earliest("created_at")
    pages = [f"/dashboard{path}" for path in [*PAGES.split(), f"/students/{first.id}/", f"/cases/{case.id}/"]]
    pages += ["/account/", f"/courses/{course.id}/members/"]
    lists = [*LISTS.split(), f"courses/{course.id}/members", f"cases/{case.id}/history"]
    lists += [f"students/{first.id}/{part}" for part in ("cases", "submissions")]

    def count(client, path):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200, path
        return len(queries)

    def counts():
        on_pages = {path: count(administrator.pages, path) for path in pages}
        return on_pages | {path: count(administrator.client, f"/api/v1/{path}") for path in lists}

    before = counts()
    grow(administrator.user, first, range(2, 20))
    assert counts() == before
