"""Who was matched to which files, and the teacher's corrections."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from plagcheck import access
from plagcheck.errors import Refused
from plagcheck.models import Job, Submission
from plagcheck.services import listing, regrouping, sheets, status, students
from plagcheck.services.viewing import Viewer
from plagcheck.web.forms import NameForm
from plagcheck.web.requests import Request, page_of, posted

RESCAN_FOLLOWS = _("Saved. The set is being scanned again.")


def described(viewer: Viewer, submission: Submission) -> dict[str, Any]:
    documents = [(document, viewer.file_name(document)) for document in submission.documents.all()]
    return {"submission": submission, "name": viewer.name(submission), "documents": documents}


@require_safe
def set_files(request: Request, set_id: UUID) -> HttpResponse:
    document_set = access.document_set(request.user, set_id)
    current = status.of(document_set)
    viewer = Viewer(request.user, document_set)
    search, not_checked = request.GET.get("q", ""), "not_checked" in request.GET
    page = page_of(request, listing.submissions(document_set, search, not_checked=not_checked))
    unopened = page_of(request, listing.unopened(document_set), "unopened")
    context = {
        "set": document_set,
        "status": current,
        "search": search,
        "not_checked": not_checked,
        "page": page,
        "rows": [described(viewer, submission) for submission in page],
        "unopened": unopened,
        "unopened_rows": [(document, viewer.file_name(document)) for document in unopened],
        "notes": viewer.layout_notes(),
        "sheets": document_set.sheets.order_by("created_at", "name"),
        "has_stuck_upload": document_set.jobs.stopped().filter(kind=Job.Kind.UNPACK).exists(),
        "may_manage": access.may_manage(request.user, document_set.course_id),
    }
    return render(request, "matching/files.html", context)


@require_POST
def merge(request: Request, set_id: UUID) -> HttpResponse:
    document_set = access.document_set(request.user, set_id)
    chosen = access.among(
        document_set.submissions.order_by("created_at", "name"), request.POST.getlist("submission")
    )
    if len(chosen) < 2:
        raise Refused(_("Tick two or more submissions to merge."))
    regrouping.merge(request.user, chosen[0], chosen[1:])
    messages.success(request, _("Merged. Check the name below; the set is being scanned again."))
    return redirect("submission_files", chosen[0].id)


def submission_files(request: Request, submission_id: UUID) -> HttpResponse:
    user, submission = request.user, access.submission(request.user, submission_id)
    document_set = submission.document_set
    viewer = Viewer(user, document_set)
    is_hidden = viewer.hides_name(submission)
    rename = NameForm(posted(request, "rename"), initial={"name": "" if is_hidden else submission.name})
    split = NameForm(posted(request, "split"), prefix="split")
    join = NameForm(posted(request, "join"), prefix="join")
    if rename.is_valid():
        regrouping.rename(user, submission, rename.cleaned_data["name"])
    elif split.is_valid():
        moving = access.among(submission.documents.all(), request.POST.getlist("document"))
        regrouping.split(user, submission, [document.id for document in moving], split.cleaned_data["name"])
    elif join.is_valid():
        regrouping.merge(user, regrouping.named(document_set, join.cleaned_data["name"]), [submission])
    else:
        context = described(viewer, submission) | {
            "set": document_set,
            "is_hidden": is_hidden,
            "rename": rename,
            "split": split,
            "join": join,
            "roles": Submission.Role.choices,
            "may_manage": access.may_manage(user, document_set.course_id),
        }
        return render(request, "matching/submission.html", context)
    messages.success(request, RESCAN_FOLLOWS)
    return redirect("set_files", document_set.id)


@require_POST
def change_role(request: Request, document_id: UUID) -> HttpResponse:
    document = access.document(request.user, document_id)
    if request.POST.get("role") not in Submission.Role.values:
        raise Refused(_("Choose what this file is."))
    regrouping.change_role(request.user, document, Submission.Role(request.POST["role"]))
    messages.success(request, RESCAN_FOLLOWS)
    return redirect("set_files", document.document_set_id)


@require_POST
def unlink_student(request: Request, submission_id: UUID) -> HttpResponse:
    submission = access.submission(request.user, submission_id)
    students.unlink(request.user, submission)
    messages.success(request, _("They now count as two people. The set is being scanned again."))
    return redirect(submission.document_set)


class ColumnsForm(forms.Form):
    def __init__(self, data: Any, headers: list[str], initial: dict[str, list[int]]) -> None:
        super().__init__(data, initial=initial)
        choices = [
            (n, header or _("Column %(number)d") % {"number": n + 1}) for n, header in enumerate(headers)
        ]
        for name, label in (
            ("names", _("Columns that name the student")),
            ("answers", _("Columns that hold answers")),
        ):
            self.fields[name] = forms.TypedMultipleChoiceField(
                label=label,
                choices=choices,
                coerce=int,
                required=name == "answers",
                widget=forms.CheckboxSelectMultiple,
            )


def sheet_columns(request: Request, sheet_id: UUID) -> HttpResponse:
    sheet = access.sheet(request.user, sheet_id)
    sheets.require_names_shown(sheet.document_set)
    form = ColumnsForm(
        posted(request), sheet.headers, {"names": sheet.name_columns, "answers": sheet.answer_columns}
    )
    if form.is_valid():
        sheets.choose_columns(request.user, sheet, **form.cleaned_data)
        messages.success(request, RESCAN_FOLLOWS)
        return redirect("set_files", sheet.document_set_id)
    return render(request, "matching/sheet.html", {"set": sheet.document_set, "sheet": sheet, "form": form})


urlpatterns = [
    path("sets/<uuid:set_id>/files/", set_files, name="set_files"),
    path("sets/<uuid:set_id>/merge/", merge, name="merge"),
    path("submissions/<uuid:submission_id>/files/", submission_files, name="submission_files"),
    path("submissions/<uuid:submission_id>/unlink/", unlink_student, name="unlink_student"),
    path("documents/<uuid:document_id>/role/", change_role, name="change_role"),
    path("sheets/<uuid:sheet_id>/", sheet_columns, name="sheet_columns"),
]
