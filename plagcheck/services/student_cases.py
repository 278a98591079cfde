"""Students across sets: finding them, their cases, and the pairs of them that recur.

Work under blind review is never listed under its author: that would undo what a Viewer hides.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import CharField, Count, F, Max, Q, QuerySet
from django.db.models.functions import Cast, Concat, Greatest, Least
from django.shortcuts import get_object_or_404

from plagcheck import access
from plagcheck.models import Authorship, Case, DocumentSet, Student, User, Verdict
from plagcheck.services import cases, matching

SIDES = ("a", "b")
STANDS = Q(outcome=Case.Outcome.UPHELD) | Q(cases.IS_OPEN, ~Q(pair__verdict=Verdict.DISMISSED))


def naming(user: User, side: str) -> QuerySet[Case]:
    """The cases in which a Viewer shows the name on this side."""
    blind = DocumentSet.objects.filter(hides_names=True)
    rows = access.cases(user).exclude(pair__document_set__in=blind)
    return rows.exclude(pair__b__document_set__in=blind) if side == "b" else rows  # `a` is in the pair's set


def with_cases(user: User) -> QuerySet[Student]:
    in_a_case = Q()
    for side in SIDES:
        in_a_case |= Q(submission__in=naming(user, side).values(f"pair__{side}"))
    return Student.objects.filter(id__in=Authorship.objects.filter(in_a_case).values("student"))


def visible_to(user: User) -> QuerySet[Student]:
    return Student.objects.all() if user.is_superuser else with_cases(user)


def get(user: User, student_id: UUID) -> Student:
    return get_object_or_404(visible_to(user).select_related("course"), id=student_id)


def search(user: User, q: str = "") -> QuerySet[Student]:
    """With nothing to look for, those who have cases."""
    rows = visible_to(user).filter(matching.has_words(q, "name", "identifier")) if q else with_cases(user)
    return rows.select_related("course").order_by("name_key", "id")


def cases_of(user: User, student: Student, other: Student | None = None) -> QuerySet[Case]:
    """Newest first. With `other`, only those between the two."""
    theirs = Q()
    for side, facing in (SIDES, SIDES[::-1]):
        rows = naming(user, side).filter(**{f"pair__{side}__students": student})
        if other:
            rows &= naming(user, facing).filter(**{f"pair__{facing}__students": other})
        theirs |= Q(id__in=rows.values("id"))
    return cases.with_pairs(Case.objects.filter(theirs)).order_by("-created_at", "id")


def tallies(user: User, students: Iterable[Student]) -> dict[UUID, Counter[str]]:
    """For each student, how many cases are "open" or have each outcome, and "all"."""
    counts: dict[UUID, Counter[str]] = {student.id: Counter() for student in students}
    found = set()
    for side in SIDES:
        author = f"pair__{side}__authorships__student"
        found |= set(
            naming(user, side).filter(**{f"{author}__in": counts}).values_list(author, "id", "outcome")
        )
    for student_id, _case_id, outcome in found:
        counts[student_id].update(["all", outcome or "open"])
    return counts


def authors(user: User, case: Case) -> list[Student]:
    viewer = cases.viewer_of(user, case)
    named = [side for side in (case.pair.a, case.pair.b) if not viewer.hides_name(side)]
    return list(Student.objects.filter(submissions__in=named).distinct().order_by("name_key"))


def recurring(user: User) -> list[Any]:
    """Two students who share a case that stands on more than one occasion. Pass a page to `describe`."""
    rows = naming(user, "b").filter(STANDS)
    rows = rows.alias(x=F("pair__a__authorships__student"), y=F("pair__b__authorships__student"))
    # A match between two sets can be a case in each of them, and is still one occasion.
    occasion = Concat(*(Cast(end("pair__a", "pair__b"), CharField()) for end in (Least, Greatest)))
    return list(  # they are few, and counting them for a page would cost as much again
        rows.filter(Q(x__lt=F("y")) | Q(x__gt=F("y")))
        .values(first=Least("x", "y"), second=Greatest("x", "y"))
        .annotate(occasions=Count(occasion, distinct=True), latest=Max("created_at"))
        .filter(occasions__gte=2)
        .order_by("-occasions", "-latest", "first", "second")
    )


def describe(rows: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    rows = list(rows)
    students = Student.objects.in_bulk({row[end] for row in rows for end in ("first", "second")})
    return [
        {
            "students": sorted((students[row["first"]], students[row["second"]]), key=str),
            "occasions": row["occasions"],
            "latest": row["latest"],
        }
        for row in rows
    ]
