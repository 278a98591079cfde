"""The queue of cases, and one case."""

from collections.abc import Iterable
from functools import partial
from typing import Any, cast
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from plagcheck import access
from plagcheck.models import Case, User
from plagcheck.services import case_history, cases, members, pair_facts, student_cases
from plagcheck.web.dashboard.filters import CaseFilter
from plagcheck.web.requests import Request, page_of
from plagcheck.web.submitted import cleaned, refusals_shown_in

LONGEST_NOTE = 20_000


def note_field(label: Any, *, required: bool) -> forms.CharField:
    widget = forms.Textarea({"rows": 3, "dir": "auto"})
    return forms.CharField(label=label, max_length=LONGEST_NOTE, required=required, widget=widget)


class AssignForm(forms.Form):
    assignee = forms.UUIDField(label=gettext_lazy("Assigned to"), required=False)


class CommentForm(forms.Form):
    text = note_field(gettext_lazy("Add a comment"), required=True)


class CloseForm(forms.Form):
    outcome = forms.ChoiceField(label=gettext_lazy("Outcome"), widget=forms.RadioSelect)
    note = note_field(gettext_lazy("Note for the teacher"), required=False)

    def __init__(self, case: Case, data: QueryDict | None = None) -> None:
        super().__init__(data)
        choices = [(outcome.value, outcome.label) for outcome in cases.outcomes_for(case)]
        cast(forms.ChoiceField, self.fields["outcome"]).choices = choices
        if case.evidence_is_erased:
            del self.fields["note"]


def named(user: User, rows: Iterable[Case]) -> list[tuple[Case, str, str]]:
    return [(case, *cases.names(user, case)) for case in rows]


@require_safe
def queue(request: Request) -> HttpResponse:
    access.require_reviewer(request.user)
    form = CaseFilter(request.GET)
    page = page_of(request, form.found_by(partial(cases.queue, request.user)))
    context = {
        "form": form,
        "is_filtered": any(
            request.GET.get(name) not in (None, "", cases.Status.OPEN) for name in form.fields
        ),
        "page": page,
        "rows": named(request.user, page),
        "counts": cases.open_counts(request.user),
        "long_wait": cases.LONG_WAIT_DAYS,
    }
    return render(request, "dashboard/queue.html", context)


def case_page(request: Request, case: Case, **context: Any) -> HttpResponse:
    user, pair = request.user, case.pair
    viewer = cases.viewer_of(user, case)
    students = student_cases.authors(user, case)
    tallies = student_cases.tallies(user, students)
    blank = {
        "case": case,
        "pair": pair,
        "names": cases.names(user, case),
        "sentence": pair_facts.sentence(viewer, pair),
        "outcome_note": viewer.note(case.outcome_note, pair),
        "teachers": members.active_teachers().filter(course=pair.document_set.course).select_related("user"),
        "students": [(student, tallies[student.id]["all"] - 1) for student in students],
        "history": case_history.of(user, case),
        "handlers": cases.handlers(),
        "comment_form": CommentForm(),
        "close_form": CloseForm(case),
    }
    return render(request, "dashboard/case.html", blank | context)


@require_safe
def case(request: Request, case_id: UUID) -> HttpResponse:
    return case_page(request, cases.get(request.user, case_id))


@require_POST
def assign(request: Request, case_id: UUID) -> HttpResponse:
    case = cases.get(request.user, case_id)
    cases.assign(request.user, case, cleaned(AssignForm(request.POST))["assignee"])
    return redirect(case)


@require_POST
def comment(request: Request, case_id: UUID) -> HttpResponse:
    case, form = cases.get(request.user, case_id), CommentForm(request.POST)
    if form.is_valid():
        with refusals_shown_in(form):
            cases.comment(request.user, case, form.cleaned_data["text"])
            return redirect(f"{case.get_absolute_url()}#latest")
    return case_page(request, case, comment_form=form)


@require_POST
def close(request: Request, case_id: UUID) -> HttpResponse:
    case = cases.get(request.user, case_id)
    form = CloseForm(case, request.POST)
    if form.is_valid():
        with refusals_shown_in(form):
            cases.close(request.user, case, **form.cleaned_data)
            messages.success(request, _("The case is closed. The teacher sees the outcome on the pair."))
            return redirect(case)
    return case_page(request, case, close_form=form)


@require_POST
def reopen(request: Request, case_id: UUID) -> HttpResponse:
    case = cases.get(request.user, case_id)
    cases.reopen(request.user, case)
    return redirect(case)
