"""A set's settings."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _

from plagcheck import access
from plagcheck.models import DocumentSet, School, User
from plagcheck.services import courses, schedules
from plagcheck.web.forms import FOLLOW_COURSE, LocalDateTimeField, NameForm, ScheduleForm
from plagcheck.web.requests import Request, posted


class GeneralForm(NameForm):
    deadline = LocalDateTimeField(
        label=_("Deadline"), required=False, help_text=_("A schedule can scan once at this time.")
    )
    ignore_quotations = forms.BooleanField(
        label=_("Leave quotations out of the score"),
        required=False,
        help_text=_("They are still shown. Work that is mostly inside quotation marks is still flagged."),
    )
    ignore_references = forms.BooleanField(label=_("Leave reference lists out of the score"), required=False)


class SetsField(forms.ModelMultipleChoiceField[DocumentSet]):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, other: DocumentSet) -> str:
        return f"{other.course.name}: {other.name}"


class ArchiveForm(forms.Form):
    compares_with_course = forms.BooleanField(
        label=_("Compare with the other sets of this course"), required=False
    )

    def __init__(self, data: Any, user: User, document_set: DocumentSet) -> None:
        initial = {
            "compares_with_course": document_set.compares_with_course,
            "compared_sets": list(document_set.compared_sets.values_list("id", flat=True)),
        }
        super().__init__(data, initial=initial)
        offered = access.comparable_sets(user, document_set).select_related("course")
        if offered:
            self.fields["compared_sets"] = SetsField(
                offered.order_by("-course__created_at", "created_at"),
                label=_("Also compare with"),
                required=False,
            )


def set_settings(request: Request, set_id: UUID) -> HttpResponse:
    user = request.user
    document_set = access.document_set(user, set_id, manage=request.method == "POST")
    current = {name: getattr(document_set, name) for name in GeneralForm.base_fields}
    general = GeneralForm(posted(request, "general"), initial=current)
    archive = ArchiveForm(posted(request, "archive"), user, document_set)
    schedule = ScheduleForm(
        posted(request, "schedule"), getattr(document_set, "schedule", None), may_follow_course=True
    )
    if general.is_valid():
        courses.change_set(user, document_set, **general.cleaned_data)
    elif archive.is_valid():
        courses.change_set(
            user, document_set, compares_with_course=archive.cleaned_data["compares_with_course"]
        )
        courses.compare_with(user, document_set, list(archive.cleaned_data.get("compared_sets", [])))
    elif schedule.is_valid() and schedule.cleaned_data["every"] == FOLLOW_COURSE:
        schedules.follow_course(user, document_set)
    elif schedule.is_valid():
        schedules.choose(user, document_set, **schedule.cleaned_data)
    else:
        context = {
            "set": document_set,
            "general": general,
            "archive": archive,
            "schedule": schedule,
            "school": School.load(),
            "may_manage": access.may_manage(user, document_set.course_id),
        }
        return render(request, "sets/settings.html", context)
    messages.success(request, _("Saved."))
    return redirect("set_settings", document_set.id)


urlpatterns = [path("sets/<uuid:set_id>/settings/", set_settings, name="set_settings")]
