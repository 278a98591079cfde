"""The forms that narrow the dashboard's lists."""

from collections.abc import Callable
from typing import TypeVar

from django import forms
from django.db.models import Model, QuerySet
from django.utils.translation import gettext_lazy as _

Row = TypeVar("Row", bound=Model)


class FilterForm(forms.Form):
    def found_by(self, search: Callable[..., QuerySet[Row]]) -> QuerySet[Row]:
        """A filter that makes no sense finds nothing. Ignoring it would pass off a wider list as the answer."""
        if not self.is_valid():
            return search().none()
        return search(**{name: value for name, value in self.cleaned_data.items() if value})


class SearchForm(FilterForm):
    q = forms.CharField(label=_("Search"), max_length=200, required=False, widget=forms.SearchInput)
