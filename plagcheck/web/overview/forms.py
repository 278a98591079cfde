from typing import Any

from django import forms
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from plagcheck.errors import Refused
from plagcheck.models import Ruling, Verdict
from plagcheck.services.overview import listing, searching
from plagcheck.web.requests import PAGE_SIZE

FAR = 10**9  # past the edge of any matrix


class QueueFilter(forms.Form):
    name = forms.CharField(required=False, max_length=200)
    state = forms.ChoiceField(required=False, choices=listing.State.choices)
    order = forms.ChoiceField(required=False, choices=listing.Order.choices)


class Thresholds(forms.Form):
    score_threshold = forms.FloatField(required=False)
    cosine_threshold = forms.FloatField(required=False)


class GroupVerdict(forms.Form):
    verdict = forms.TypedChoiceField(choices=Verdict.choices, coerce=Verdict)
    note = forms.CharField(required=False, max_length=20_000)
    fingerprint = forms.CharField()
    replace = forms.BooleanField(required=False)


class NewRuling(forms.Form):
    kind = forms.TypedChoiceField(choices=Ruling.Kind.choices, coerce=Ruling.Kind)


class MapWindow(forms.Form):
    row = forms.IntegerField(required=False, min_value=0, max_value=FAR)
    column = forms.IntegerField(required=False, min_value=0, max_value=FAR)
    size = forms.IntegerField(required=False, min_value=1, max_value=FAR)
    name = forms.CharField(required=False, max_length=200)


class Search(forms.Form):
    q = forms.CharField(
        label=_("A sentence, or a question"),
        required=False,
        max_length=searching.LONGEST_QUERY,
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
    )
    scope = forms.ChoiceField(required=False, choices=searching.Scope.choices)


def given(form: forms.Form) -> dict[str, Any]:
    """The fields that were filled in and make sense. A mangled address just shows the default."""
    form.is_valid()
    return {name: value for name, value in form.cleaned_data.items() if value not in (None, "")}


def cleaned(form_class: type[forms.Form], data: QueryDict) -> dict[str, Any]:
    form = form_class(data)
    if not form.is_valid():
        raise Refused(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form.cleaned_data


def page(request: HttpRequest, rows: Any, parameter: str = "page", size: int = PAGE_SIZE) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get(parameter))
