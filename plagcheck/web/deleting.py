"""Deleting and erasing. Each asks for confirmation on GET, and acts on POST."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _

from plagcheck import access
from plagcheck.errors import Refused
from plagcheck.services import deletion, student_data
from plagcheck.services.viewing import Viewer
from plagcheck.web.requests import Request


def confirmed(
    request: Request, name: str, consequence: str, delete: Callable[[], None], back: str, then: str
) -> HttpResponse:
    if request.method != "POST":
        return render(
            request, "deleting/confirm.html", {"name": name, "consequence": consequence, "back": back}
        )
    delete()
    messages.success(request, _("Deleted."))
    return redirect(then)


def delete_course(request: Request, course_id: UUID) -> HttpResponse:
    course = access.course(request.user, course_id, manage=True)
    consequence = _("All its sets go with it: every file, report, verdict and note.")
    return confirmed(
        request,
        course.name,
        consequence,
        lambda: deletion.delete_course(request.user, course),
        course.get_absolute_url(),
        "home",
    )


def delete_set(request: Request, set_id: UUID) -> HttpResponse:
    document_set = access.document_set(request.user, set_id, manage=True)
    consequence = _(
        "Every file, report, verdict and note in it goes, and other sets will no longer be compared with it."
    )
    back, then = document_set.get_absolute_url(), document_set.course.get_absolute_url()
    return confirmed(
        request,
        document_set.name,
        consequence,
        lambda: deletion.delete_set(request.user, document_set),
        back,
        then,
    )


def delete_submission(request: Request, submission_id: UUID) -> HttpResponse:
    submission = access.submission(request.user, submission_id, manage=True)
    name = Viewer(request.user, submission.document_set).name(submission)
    consequence = _("Its files go, with its matches in every report and their verdicts and notes.")
    back = reverse("set_files", args=[submission.document_set_id])
    return confirmed(
        request, name, consequence, lambda: deletion.delete_submission(request.user, submission), back, back
    )


def delete_document(request: Request, document_id: UUID) -> HttpResponse:
    document = access.document(request.user, document_id, manage=True)
    name = Viewer(request.user, document.document_set).file_name(document)
    consequence = _(
        "The file goes, with its matches in every report. If it is a student's only file, "
        "so do their verdicts and notes."
    )
    back = reverse("set_files", args=[document.document_set_id])
    return confirmed(
        request, name, consequence, lambda: deletion.delete_document(request.user, document), back, back
    )


def export_student(request: Request, student_id: UUID) -> HttpResponseBase:
    student = access.student_to_administer(request.user, student_id)
    if request.method == "POST":
        return student_data.export(request.user, student)
    return render(
        request,
        "deleting/export.html",
        {"student": student, "submissions": student_data.submissions_of(student)},
    )


def erase_student(request: Request, student_id: UUID) -> HttpResponse:
    student = access.student_to_administer(request.user, student_id)
    if request.method != "POST":
        return render(
            request,
            "deleting/erase.html",
            {"student": student, "submissions": student_data.submissions_of(student)},
        )
    if not request.POST.get("understood"):
        raise Refused(_("Tick the box to confirm."))
    student_data.erase(request.user, student)
    messages.success(request, _("The student's data has been erased."))
    return redirect("students")


urlpatterns = [
    path("courses/<uuid:course_id>/delete/", delete_course, name="delete_course"),
    path("sets/<uuid:set_id>/delete/", delete_set, name="delete_set"),
    path("submissions/<uuid:submission_id>/delete/", delete_submission, name="delete_submission"),
    path("documents/<uuid:document_id>/delete/", delete_document, name="delete_document"),
    path("students/<uuid:student_id>/export/", export_student, name="student_export"),
    path("students/<uuid:student_id>/erase/", erase_student, name="student_erase"),
]
