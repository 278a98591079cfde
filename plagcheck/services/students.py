"""Linking submissions to the people who wrote them, so that nobody is flagged against their own work."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.db import transaction

from plagcheck import intake
from plagcheck.intake import name_key
from plagcheck.models import Authorship, DocumentSet, Student, Submission, User
from plagcheck.services import audit, jobs


def link(document_set: DocumentSet, authors: Sequence[tuple[Submission, Sequence[intake.Student]]]) -> None:
    """Link new submissions by identifier or else, provisionally, by a name that is unique in the course."""
    people = [(submission, person) for submission, people in authors for person in dict.fromkeys(people)]
    identified = identify([person for _submission, person in people if person.identifier])
    in_course = Student.objects.filter(submissions__document_set__course=document_set.course_id).distinct()
    by_name = defaultdict(list)
    for student in in_course:
        by_name[student.name_key].append(student)
    in_set = set(in_course.filter(submissions__document_set=document_set).values_list("id", flat=True))
    arriving = Counter(name_key(person.name) for _submission, person in people)

    new_students, links = [], []
    for submission, person in people:
        key = name_key(person.name)
        is_unique = len(by_name[key]) == 1 and arriving[key] == 1 and by_name[key][0].id not in in_set
        namesake = by_name[key][0] if is_unique else None
        if person.identifier:
            student, is_provisional = identified[person.identifier], False
            if namesake and not namesake.identifier:  # earlier sets knew only the name
                namesake.authorships.update(student=student, is_provisional=True)
                namesake.delete()
        elif namesake:
            student, is_provisional = namesake, True
        else:
            student = Student(name=person.name, name_key=key, course_id=document_set.course_id)
            new_students.append(student)
            is_provisional = True
        links.append(Authorship(submission=submission, student=student, is_provisional=is_provisional))
    Student.objects.bulk_create(new_students)
    Authorship.objects.bulk_create(links, ignore_conflicts=True)


def identify(people: list[intake.Student]) -> dict[str, Student]:
    rows = {
        p.identifier: Student(name=p.name, name_key=name_key(p.name), identifier=p.identifier) for p in people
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
