"""The forms that narrow the dashboard's lists."""

from collections.abc import Callable
from typing import Any, TypeVar
from uuid import UUID

from django import forms
from django.db.models import Model, QuerySet
from django.utils.translation import gettext_lazy as _

from plagcheck.models import Case, Course, Membership, User
from plagcheck.services import audit_log, cases

Row = TypeVar("Row", bound=Model)


class IdField(forms.ModelChoiceField[Any]):
    """Cleans to the chosen row's id, which is what the API gives the same services."""

    def __init__(self, label: Any, queryset: QuerySet[Any], empty_label: Any) -> None:
        super().__init__(queryset, label=label, empty_label=empty_label, required=False)

    def clean(self, value: Any) -> UUID | None:
        row = super().clean(value)
        return row.id if row else None


class FilterForm(forms.Form):
    def found_by(self, search: Callable[..., QuerySet[Row]]) -> QuerySet[Row]:
        """A bad filter finds nothing. Ignoring it would pass off a wider list as the answer."""
        if not self.is_valid():
            return search().none()
        return search(**{name: value for name, value in self.cleaned_data.items() if value})


class SearchForm(FilterForm):
    q = forms.CharField(label=_("Search"), max_length=200, required=False, widget=forms.SearchInput)


COURSES_WITH_CASES = Case.objects.values("pair__document_set__course")
THEIR_TEACHERS = Membership.objects.filter(course__in=COURSES_WITH_CASES, role=Membership.Role.TEACHER)
AGES = [
    ("", _("Any")),
    (1, _("Over a day")),
    (7, _("Over a week")),
    (cases.LONG_WAIT_DAYS, _("Over 2 weeks")),
    (30, _("Over 30 days")),
]


class CaseFilter(FilterForm):
    status = forms.ChoiceField(label=_("Status"), choices=cases.Status.choices, required=False)
    course = IdField(_("Course"), Course.objects.filter(id__in=COURSES_WITH_CASES).order_by("name"), _("Any"))
    teacher = IdField(
        _("Teacher"), User.objects.filter(id__in=THEIR_TEACHERS.values("user")).order_by("username"), _("Any")
    )
    assigned = forms.ChoiceField(
        label=_("Assigned to"), choices=[("", _("Anyone")), *cases.Assigned.choices], required=False
    )
    min_days = forms.TypedChoiceField(label=_("Age"), choices=AGES, coerce=int, required=False)


class AuditFilter(SearchForm):
    topic = forms.ChoiceField(
        label=_("Kind"), choices=[("", _("Everything")), *audit_log.Topic.choices], required=False
    )
    actor = IdField(_("Done by"), User.objects.order_by("username"), _("Anyone"))
    since = forms.DateField(label=_("From"), required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label=_("To"), required=False, widget=forms.DateInput({"type": "date"}))
