"""Courses, their sets, and a set's settings."""

from datetime import datetime

from django.db import transaction

from plagcheck import access
from plagcheck.models import Course, DocumentSet, Membership, Scan, User
from plagcheck.services import audit, jobs, schedules

# Thresholds are not among these: they only filter the pairs that a scan stored.
SETTINGS_THAT_CHANGE_FINDINGS = {"ignore_quotations", "ignore_references", "compares_with_course"}


@transaction.atomic
def create_course(user: User, name: str) -> Course:
    course = Course.objects.create(name=name)
    Membership.objects.create(course=course, user=user, role=Membership.Role.TEACHER)
    audit.record(user, "course.created", course)
    return course


@transaction.atomic
def rename_course(user: User, course: Course, name: str) -> None:
    course.name = name
    course.save(update_fields=["name"])
    audit.record(user, "course.renamed", course)


@transaction.atomic
def create_set(user: User, course: Course, name: str, *, is_sample: bool = False) -> DocumentSet:
    document_set = DocumentSet.objects.create(course=course, name=name, is_sample=is_sample)
    schedules.plan(DocumentSet.objects.filter(id=document_set.id))
    audit.record(user, "set.created", document_set)
    return document_set


@transaction.atomic
def change_set(user: User, document_set: DocumentSet, **settings: str | float | datetime | None) -> None:
    """Change some of a set's fields. Raises ValidationError on a value out of range."""
    document_set.lock()
    changed = {name: value for name, value in settings.items() if getattr(document_set, name) != value}
    if not changed:
        return
    for name, value in changed.items():
        setattr(document_set, name, value)
    document_set.clean_fields(exclude={field.name for field in DocumentSet._meta.fields} - changed.keys())
    document_set.save(update_fields=changed)
    # A set's name is free text, and could name a student.
    audit.record(user, "set.changed", document_set, **{k: str(v) for k, v in changed.items() if k != "name"})
    if "deadline" in changed:
        schedules.plan(DocumentSet.objects.filter(id=document_set.id))
    if changed.keys() & SETTINGS_THAT_CHANGE_FINDINGS:
        jobs.request_scan(document_set, Scan.Trigger.EDIT)


@transaction.atomic
def compare_with(user: User, document_set: DocumentSet, others: list[DocumentSet]) -> None:
    """Choose among the user's own sets. What a colleague picked from theirs stays."""
    document_set.lock()
    before = set(document_set.compared_sets.all())
    after = before - set(access.comparable_sets(user, document_set)) | set(others)
    if after != before:
        document_set.compared_sets.set(after)
        audit.record(user, "set.archive_changed", document_set, sets=len(others))
        jobs.request_scan(document_set, Scan.Trigger.EDIT)
