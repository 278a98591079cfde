from collections.abc import Sequence
from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, QueryDict

from plagcheck.models import User

PAGE_SIZE = 25
Row = TypeVar("Row", bound=Model)


class Request(HttpRequest):
    """A request from a signed-in user, which the middleware ensures for all but a few views."""

    user: User


def page_of(request: HttpRequest, rows: QuerySet[Row] | Sequence[Row], parameter: str = "page") -> Page[Row]:
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get(parameter))


def is_from_script(request: HttpRequest) -> bool:
    return request.headers.get("X-Requested-With") == "XMLHttpRequest"


def posted(request: HttpRequest, form: str | None = None) -> QueryDict | None:
    """What was posted. On a page of several forms, each one's button gives its name as `form`."""
    return request.POST if request.method == "POST" and form in (None, request.POST.get("form")) else None
