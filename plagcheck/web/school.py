"""The administrator's settings for the whole school."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from plagcheck import access
from plagcheck.models import School
from plagcheck.models.school import LONGEST_RETENTION, SHORTEST_RETENTION, time_zones
from plagcheck.services import retention, school
from plagcheck.web.requests import Request, posted


class SchoolForm(forms.Form):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        help_text=_("For schedules, deadlines and every time shown."),
    )
    shares_archive = forms.BooleanField(
        label=_("Compare every set with the whole school’s archive"),
        required=False,
        help_text=_(
            "A teacher sees a match in someone else’s course only as their own student’s text and the "
            "course’s name, and can escalate it. Existing sets gain such matches at their next scan."
        ),
    )
    retention_days = forms.IntegerField(
        label=_("Delete sets after this many days without a new file"),
        required=False,
        min_value=SHORTEST_RETENTION,
        max_value=LONGEST_RETENTION,
        help_text=_("Leave empty to keep everything. A set with an open or confirmed case is kept."),
    )
    understood = forms.BooleanField(label=_("Yes, delete them"), required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        days = self.cleaned_data.get("retention_days")
        is_new = days != self.initial["retention_days"]
        if not self.cleaned_data.pop("understood") and is_new and (count := retention.expired(days).count()):
            self.fields["understood"].widget = forms.CheckboxInput()
            warning = ngettext(
                "%(count)d set is already older than that, and will be deleted for good. Confirm below.",
                "%(count)d sets are already older than that, and will be deleted for good. Confirm below.",
                count,
            )
            raise forms.ValidationError(warning, params={"count": count})
        return self.cleaned_data


def school_settings(request: Request) -> HttpResponse:
    access.require_administrator(request.user)
    form = SchoolForm(posted(request), initial=forms.model_to_dict(School.load()))
    if form.is_valid():
        school.change(request.user, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("school_settings")
    return render(request, "school/settings.html", {"form": form})


urlpatterns = [path("dashboard/settings/", school_settings, name="school_settings")]
