"""Students across sets."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from plagcheck import access
from plagcheck.services import student_cases, student_work
from plagcheck.web.dashboard.case_pages import named
from plagcheck.web.dashboard.filters import SearchForm
from plagcheck.web.requests import Request, page_of


@require_safe
def students(request: Request) -> HttpResponse:
    user, search = request.user, SearchForm(request.GET)
    access.require_reviewer(user)
    page = page_of(request, search.found_by(partial(student_cases.search, user)))
    tallies = student_cases.tallies(user, page)
    context = {"search": search, "page": page, "rows": [(student, tallies[student.id]) for student in page]}
    if user.is_superuser:
        work = page_of(request, search.found_by(student_work.named), "work")
        context |= {"work": work, "work_rows": [student_work.shown(user, row) for row in work]}
    return render(request, "dashboard/students.html", context)


@require_safe
def student(request: Request, student_id: UUID, other_id: UUID | None = None) -> HttpResponse:
    user = request.user
    student = student_cases.get(user, student_id)
    other = student_cases.get(user, other_id) if other_id else None
    page = page_of(request, student_cases.cases_of(user, student, other))
    context: dict[str, Any] = {"student": student, "other": other, "page": page, "rows": named(user, page)}
    if user.is_superuser and not other:
        work = page_of(request, student_work.of(student), "work")
        context |= {"work": work, "work_rows": [student_work.shown(user, row) for row in work]}
    return render(request, "dashboard/student.html", context)


@require_POST
def link_student(request: Request, submission_id: UUID) -> HttpResponse:
    access.require_administrator(request.user)
    submission = access.submission(request.user, submission_id)
    return redirect("student", student_work.student_for(request.user, submission).id)


@require_safe
def recurring(request: Request) -> HttpResponse:
    access.require_reviewer(request.user)
    page = page_of(request, student_cases.recurring(request.user))
    return render(request, "dashboard/recurring.html", {"page": page, "rows": student_cases.describe(page)})
