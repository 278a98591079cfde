"""Linking submissions to the people who wrote them, so that nobody is flagged against their own work."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from django.db import transaction

from plagcheck import intake
from plagcheck.intake import name_key
from plagcheck.intake.names import ids_differ, may_be_one_person
from plagcheck.models import Authorship, DocumentSet, Student, Submission, User
from plagcheck.services import audit, jobs
from plagcheck.services.inserting import insert
from plagcheck.services.querying import narrowed

LONGEST_ID = 320  # that of an email address; far longer ones do not fit a database index


@dataclass
class Known:
    """A student who has work in the course."""

    student: Student
    submissions: set[UUID] = field(default_factory=set)
    is_in_set: bool = False


def link(document_set: DocumentSet, authors: Sequence[tuple[Submission, Sequence[intake.Student]]]) -> None:
    """Link new submissions by identifier or else, provisionally, by a name that is unique in the course."""
    people = [
        (submission, person, name_key(person.name))
        for submission, people in authors
        for person in dict.fromkeys(people)
    ]
    identified = identify([p for _submission, p, _key in people if 0 < len(p.identifier) <= LONGEST_ID])
    arriving = Counter(key for _submission, _person, key in people)
    by_name = known_by_name(document_set, arriving.keys())
    new_students, links = [], []
    for submission, person, key in people:
        namesakes = one_person(by_name.get(key, [])) if key and arriving[key] == 1 else []
        student = identified.get(person.identifier)
        if student and may_be_one_person(student.name, person.name):
            links.append(Authorship(submission_id=submission.id, student_id=student.id))
            if any(ids_differ(student.identifier, namesake.identifier) for namesake in namesakes):
                continue
            for namesake in namesakes:
                if not namesake.identifier:  # earlier sets knew only the name
                    absorb(student, namesake)
            namesakes = [namesake for namesake in namesakes if namesake.identifier and namesake != student]
        elif not namesakes:
            namesakes = [Student(name=person.name, name_key=key, course_id=document_set.course_id)]
            new_students += namesakes
        links += [
            Authorship(submission_id=submission.id, student_id=namesake.id, is_provisional=True)
            for namesake in namesakes
        ]
    insert(new_students)
    insert(list({(link.submission_id, link.student_id): link for link in links}.values()))


def known_by_name(document_set: DocumentSet, name_keys: Collection[str]) -> dict[str, list[Known]]:
    in_course = Authorship.objects.filter(submission__document_set__course=document_set.course_id)
    in_course = narrowed(in_course, "student__name_key", name_keys)
    rows = list(in_course.values_list("student_id", "submission_id", "submission__document_set_id"))
    known = {row.id: Known(row) for row in Student.objects.filter(id__in=in_course.values("student"))}
    for student_id, submission_id, set_id in rows:
        if student_id in known:  # unless just erased
            known[student_id].submissions.add(submission_id)
            known[student_id].is_in_set |= set_id == document_set.id
    by_name = defaultdict(list)
    for each in known.values():
        by_name[each.student.name_key].append(each)
    return by_name


def one_person(bearers: list[Known]) -> list[Student]:
    """The bearers of a name, if they are one person who has no work in the set yet.

    Several are one person when they share a submission: after a merge, or under two platforms' ids.
    """
    if not bearers or any(bearer.is_in_set for bearer in bearers):
        return []
    busiest = max(bearers, key=lambda bearer: len(bearer.submissions))
    are_joined = all(bearer.submissions & busiest.submissions for bearer in bearers)
    return [bearer.student for bearer in bearers] if are_joined else []


def absorb(student: Student, namesake: Student) -> None:
    moving = namesake.authorships.exclude(submission__in=student.authorships.values("submission"))
    moving.update(student=student, is_provisional=True)
    namesake.delete()


def identify(people: list[intake.Student]) -> dict[str, Student]:
    rows = {
        p.identifier: Student(name=p.name, name_key=name_key(p.name), identifier=p.identifier)
        for p in reversed(people)
    }
    # Sorted, so that two uploads that share students take their locks in one order.
    Student.objects.bulk_create([rows[identifier] for identifier in sorted(rows)], ignore_conflicts=True)
    identifiers = list(rows)
    batches = (identifiers[start : start + 500] for start in range(0, len(identifiers), 500))
    return {s.identifier: s for batch in batches for s in Student.objects.filter(identifier__in=batch)}


def forget_unlinked() -> None:
    Student.objects.filter(authorships=None).delete()


@transaction.atomic
def unlink(user: User, submission: Submission) -> None:
    """Undo the links made on a name alone: this is somebody else of the same name."""
    document_set = submission.document_set
    document_set.lock()
    for authorship in submission.authorships.filter(is_provisional=True).select_related("student"):
        before = authorship.student
        authorship.student = Student.objects.create(
            name=before.name, name_key=before.name_key, course_id=document_set.course_id
        )
        authorship.save(update_fields=["student"])
    forget_unlinked()
    audit.record(user, "student.unlinked", submission)
    jobs.restart_scan(document_set)
