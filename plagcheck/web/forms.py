"""Forms that both a course and a set use."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from plagcheck.models import Schedule

FOLLOW_COURSE = "course"


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)


class LocalDateTimeField(forms.DateTimeField):
    """A date and time on the school's clocks."""

    widget = forms.DateTimeInput(
        {"type": "datetime-local", "min": "2000-01-01T00:00", "max": "2999-01-01T00:00"}, "%Y-%m-%dT%H:%M"
    )

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and not 2000 <= value.year < 3000:
            raise forms.ValidationError(self.error_messages["invalid"])


class ScheduleForm(forms.Form):
    every = forms.ChoiceField(label=_("Scan again"), required=False)
    starts_at = LocalDateTimeField(
        label=_("First run"),
        required=False,
        help_text=_("Sets the time of day, and the weekday. Leave empty to count from now."),
    )
    ends_on = forms.DateField(
        label=_("Last day"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text=_("Leave empty to go on without end."),
    )

    def __init__(self, data: Any, schedule: Schedule | None, *, may_follow_course: bool = False) -> None:
        choices = [("", _("Never")), *Schedule.Every.choices]
        initial: dict[str, Any] = {"every": FOLLOW_COURSE if may_follow_course else ""}
        if schedule:
            initial = {"every": schedule.every, "starts_at": schedule.starts_at, "ends_on": schedule.ends_on}
        super().__init__(data, initial=initial)
        self.fields["every"] = forms.ChoiceField(
            label=_("Scan again"),
            required=False,
            choices=[(FOLLOW_COURSE, _("As the course does")), *choices] if may_follow_course else choices,
            help_text=_("Times are in %(zone)s.") % {"zone": timezone.get_current_timezone_name()},
        )
