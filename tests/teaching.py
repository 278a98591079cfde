"""A user of the API and the pages, with a worker that runs only when asked."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from plagcheck.models import DocumentSet, User
from plagcheck.services import files, tokens, worker
from tests.essays import zipped


def work():
    """Run every waiting job, as a worker would."""
    while worker.run_next_job():
        pass
    files.empty_trash()


class Person:
    def __init__(self, username, **fields):
        self.user = User.objects.create_user(username, f"{username}@example.org", **fields)
        self.pages = Client()
        self.pages.force_login(self.user)
        self.client = Client(headers={"Authorization": f"Bearer {tokens.create(self.user, 'test')}"})

    def call(self, method, path, body=None):
        send = getattr(self.client, method.lower())
        return send(f"/api/v1{path}") if body is None else send(f"/api/v1{path}", body, "application/json")

    def api(self, method, path, body=None):
        answer = self.call(method, path, body)
        assert answer.status_code < 300, (answer.status_code, answer.content)
        return answer.json() if answer.content else None

    def new_set(self, texts=None, *, course=None, name="Essay 1", **uploads):
        """A set, in a new course unless one is given, with {student: text} uploaded and scanned."""
        course_id = (
            course.id if course else self.api("POST", "/courses", {"name": f"Course of {self.user}"})["id"]
        )
        document_set = DocumentSet.objects.get(
            id=self.api("POST", f"/courses/{course_id}/sets", {"name": name})["id"]
        )
        if texts:
            self.upload(document_set, texts, **uploads)
        return document_set

    def upload(self, document_set, texts=None, **fields):
        """Upload {student: text}, and likewise handouts= or sources=, and do the work."""
        named = {
            field: {f"{name}.txt": text for name, text in sent.items()}
            for field, sent in {"files": texts, **fields}.items()
            if sent
        }
        self.send(document_set, **{field: {"upload.zip": zipped(sent)} for field, sent in named.items()})
        work()
        document_set.refresh_from_db()

    def send(self, document_set, **fields):
        """Upload {file name: bytes} under each field, and leave the work undone."""
        body = {field: [SimpleUploadedFile(*file) for file in sent.items()] for field, sent in fields.items()}
        answer = self.client.post(f"/api/v1/sets/{document_set.id}/files", body)
        assert answer.status_code == 202, answer.content

    def state(self, document_set):
        return self.api("GET", f"/sets/{document_set.id}")["state"]

    def report(self, document_set):
        return self.api("GET", f"/sets/{document_set.id}/report")

    def pairs(self, document_set):
        """The listed pairs, by their two names in order."""
        return {tuple(sorted((pair["a"], pair["b"]))): pair for pair in self.report(document_set)["pairs"]}

    def review(self, pair, verdict, note=""):
        self.api("POST", f"/pairs/{pair['id']}/reviews", {"verdict": verdict, "note": note})
