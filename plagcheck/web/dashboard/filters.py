"""The forms that narrow the dashboard's lists."""

from collections.abc import Callable
from html import escape
from typing import Any, TypeVar

from django import forms
from django.db.models import Model, QuerySet, Value
from django.db.models.functions import Coalesce, Concat, Lower, NullIf, Trim
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from plagcheck.models import Case, Course, Membership, User
from plagcheck.services import audit_log, cases

Row = TypeVar("Row", bound=Model)


class RowSelect(forms.Widget):
    """A list of (id, name) rows. Django's own renders a template for each, which is slow for hundreds."""

    def __init__(self, rows: QuerySet[Any, Any], blank: Any) -> None:
        super().__init__()
        self.rows, self.blank = rows, blank

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        rows = [("", self.blank), *((str(row_id), label) for row_id, label in self.rows.all())]
        options = "".join(
            f'<option value="{key}"{" selected" * (key == value)}>{escape(str(label))}</option>'
            for key, label in rows
        )
        return format_html('<select name="{}"{}>{}</select>', name, flatatt(attrs), mark_safe(options))


def course_field(label: Any, courses: QuerySet[Course]) -> forms.UUIDField:
    rows = courses.order_by("name").values_list("id", "name")
    return forms.UUIDField(label=label, required=False, widget=RowSelect(rows, _("Any")))


def person_field(label: Any, people: QuerySet[User]) -> forms.UUIDField:
    full_name = NullIf(Trim(Concat("first_name", Value(" "), "last_name")), Value(""))
    rows = (
        people.annotate(name=Coalesce(full_name, "username"))
        .order_by(Lower("name"))
        .values_list("id", "name")
    )
    return forms.UUIDField(label=label, required=False, widget=RowSelect(rows, _("Anyone")))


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
    course = course_field(_("Course"), Course.objects.filter(id__in=COURSES_WITH_CASES))
    teacher = person_field(_("Teacher"), User.objects.filter(id__in=THEIR_TEACHERS.values("user")))
    assigned = forms.ChoiceField(
        label=_("Assigned to"), choices=[("", _("Anyone")), *cases.Assigned.choices], required=False
    )
    min_days = forms.TypedChoiceField(label=_("Age"), choices=AGES, coerce=int, required=False)


class AuditFilter(SearchForm):
    topic = forms.ChoiceField(
        label=_("Kind"), choices=[("", _("Everything")), *audit_log.Topic.choices], required=False
    )
    actor = person_field(_("Done by"), User.objects.all())
    since = forms.DateField(label=_("From"), required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label=_("To"), required=False, widget=forms.DateInput({"type": "date"}))
