"""Two courses that have a row of every kind, a match between them, and a person in each role."""

import re
from dataclasses import dataclass

from plagcheck.models import Case, Job, Notification, Ruling, School, Student, User
from plagcheck.services import invitations, jobs, passwords, schedules
from tests.essays import essay
from tests.teaching import Person, work

PASSWORD = "tangerine walrus kettle"
IN_BOTH_COURSES = [essay(f"in both {number}", 6) for number in range(2)]


@dataclass
class Secrets:
    """What gives away that an answer holds something of some students."""

    pattern: str
    ids: set

    def found_in(self, text):
        ids = {found.replace("-", "") for found in re.findall(r"[0-9a-f-]{32,36}", text)}
        return {*re.findall(self.pattern, text, re.IGNORECASE), *(ids & {row_id.hex for row_id in self.ids})}


class TaughtCourse:
    """Every student's name, file name and unshared word ends in `mark`, as do the names of the sets."""

    def __init__(self, teacher, mark):
        self.teacher, self.mark = teacher, mark
        common = self.text("common", 3)
        firsts = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")
        texts = {f"{first} Bystander": f"{self.text(first)}\n\n{common}" for first in firsts}
        texts |= {"Gus Bystander": self.text("twins"), "Hal Bystander": self.text("twins")}
        for first, shared in zip(("Ivy", "Jo"), IN_BOTH_COURSES, strict=True):
            texts[f"{first} Crosser"] = f"{self.text(first, 6)}\n\n{shared}\n\n{self.text(shared, 6)}"
        self.set = teacher.new_set({name + mark: text for name, text in texts.items()}, name=f"Essay{mark}")
        self.course = self.set.course
        self.spare = teacher.new_set(name=f"Spare{mark}")  # in a course with no case, so it can be deleted
        rows = [
            f"{first} Bystander{mark},{self.text(first + 'a', 6)},{self.text(first + 'b', 6)}"
            for first in ("Kim", "Lee")
        ]
        teacher.send(
            self.spare, files={f"answers{mark}.csv": "\n".join(["Name,First,Second", *rows]).encode()}
        )

    def text(self, seed, sentences=12):
        return re.sub(r"\w+", rf"\g<0>{self.mark}", essay(seed + self.mark, sentences))

    def add_the_rest(self, reviewer, other):
        """Once both courses are scanned. The ids are what the table's placeholders stand for."""
        teacher, document_set, course = self.teacher, self.set, self.course
        named = {row.name.split()[0]: row for row in document_set.submissions.all()}
        pair, closed_pair = (document_set.pairs.get(a=named[n], score__gt=0.5) for n in ("Ivy", "Jo"))
        plain_pair = document_set.pairs.get(a__in=[named["Gus"], named["Hal"]], score__gt=0.5)
        for crossing in (pair, closed_pair):
            assert crossing.b.document_set == other.set
            teacher.review({"id": crossing.id}, "escalated")
        case, closed_case = Case.objects.get(pair=pair), Case.objects.get(pair=closed_pair)
        naming = f"We spoke to {closed_pair.b.name}."
        reviewer.api("POST", f"/cases/{closed_case.id}/comments", {"text": naming})
        reviewer.api("POST", f"/cases/{closed_case.id}/close", {"outcome": "upheld", "note": naming})

        colleague = User.objects.create_user(f"colleague-of-{teacher.user}")
        course.memberships.create(user=colleague, role="assistant")
        Notification.objects.create(user=teacher.user, document_set=document_set, new_pairs=1)
        schedules.choose(teacher.user, document_set, "week", None, None)
        invitation = invitations.to_course(teacher.user, course, "assistant")
        Job.objects.create(document_set=self.spare, kind="unpack", state="failed", payload={"files": []})
        Job.objects.create(document_set=self.spare, kind="scan")
        answers = self.spare.submissions.first()
        rows = {
            "course": course,
            "set": document_set,
            "scan": document_set.scans.latest("created_at"),
            "spare_course": self.spare.course,
            "spare_set": self.spare,
            "sheet": self.spare.sheets.get(),
            "two_files": answers,
            "one_of_two": answers.documents.first(),
            "pair": pair,
            "closed_pair": closed_pair,
            "plain_pair": plain_pair,
            "case": case,
            "closed_case": closed_case,
            "submission": named["Ivy"],
            "document": named["Ivy"].documents.get(),
            "student": named["Ivy"].students.get(),
            "plain_submission": named["Ada"],
            "plain_document": named["Ada"].documents.get(),
            "plain_student": named["Ada"].students.get(),
            "classmate": named["Bo"],
            "passage": document_set.common_passages.first(),
            "ruling": Ruling.objects.create(
                document_set=document_set, kind="assignment", text=self.text("r", 1)
            ),
            "colleague": colleague,
            "invitation": invitation.invitation,
            "token": teacher.user.api_tokens.get(),
        }
        apart = f"/sets/{document_set.id}/between/{named['Ada'].id}/{named['Ivy'].id}"
        described = teacher.api("GET", f"/pairs/{pair.id}")
        self.ids = {name: str(row.id) for name, row in rows.items()} | {"text": str(rows["document"].text_id)}
        self.values = {
            "fingerprint": described["fingerprint"],
            "apart_fingerprint": teacher.api("GET", apart)["fingerprint"],
            "passage_key": described["passages"][0]["key"],
            "group_fingerprint": teacher.api("GET", f"/pairs/{pair.id}/group")["fingerprint"],
        }
        self.join_path = invitation.path

    def secrets(self, named=""):
        """Those of all its students or, given a surname, only the names and ids of those who have it."""
        sets = [self.set, self.spare]
        submissions = [s for one in sets for s in one.submissions.filter(name__contains=named)]
        rows = [*submissions, *Student.objects.filter(submissions__in=submissions)]
        rows += [document for submission in submissions for document in submission.documents.all()]
        if not named:
            rows += [*sets, *self.set.pairs.all(), *self.set.scans.all(), *self.spare.sheets.all()]
        return Secrets(f"{named}{self.mark}" if named else rf"\w+{self.mark}\b", {row.id for row in rows})


class TwoCourses:
    """`ours` is the one that the table is about. The outsider teaches `theirs`."""

    def __init__(self):
        School(pk=1, shares_archive=True).save()
        everything = {"is_superuser": True, "is_staff": True}
        people = {name: Person(name, password=PASSWORD) for name in ("outsider", "assistant", "teacher")}
        people["reviewer"] = Person("reviewer", password=PASSWORD, is_reviewer=True)
        people["administrator"] = Person("administrator", password=PASSWORD, **everything)
        people["deactivated"] = Person("deactivated", password=PASSWORD, **everything)
        self.people = people

        self.theirs, self.ours = (
            TaughtCourse(people["outsider"], "qxjw"),
            TaughtCourse(people["teacher"], "wjxq"),
        )
        jobs.scan_now(people["outsider"].user, self.theirs.set)
        work()
        self.ours.add_the_rest(people["reviewer"], self.theirs)
        self.theirs.add_the_rest(people["reviewer"], self.ours)
        for course in (self.ours.course, self.ours.spare.course):
            course.memberships.create(user=people["assistant"].user, role="assistant")
            course.memberships.create(user=people["deactivated"].user, role="teacher")
        self.ours.spare.course.memberships.create(user=people["administrator"].user, role="teacher")
        # Only the flag is set, so that the session and the token are still there to be tried.
        User.objects.filter(username="deactivated").update(is_active=False)

        self.ids = (
            self.ours.ids
            | self.ours.values
            | {
                "their_document": self.theirs.ids["document"],
                "their_student": self.theirs.ids["student"],
                "reviewer": str(people["reviewer"].user.id),
                "leaver": str(people["deactivated"].user.id),
                "join": self.ours.join_path.split("/")[-2],
                "reset": passwords.reset_path(User.objects.get(id=self.ours.ids["colleague"])).split("/")[-2],
                "password": PASSWORD,
                "sentence": IN_BOTH_COURSES[0].split(".")[0],
            }
        )
        ours, theirs = self.ours.secrets(), self.theirs.secrets()
        self.kept_from = {
            "anonymous": [ours, theirs],
            "deactivated": [ours, theirs],
            "outsider": [ours],
            "assistant": [theirs],
            "teacher": [theirs],
            "reviewer": [self.ours.secrets("Bystander"), self.theirs.secrets("Bystander")],
            "administrator": [],
        }
