"""The REST API. It is as thin as the pages, and calls the same services."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.security import HttpBearer

from plagcheck.api import (
    courses,
    dashboard,
    files,
    matching,
    overview,
    people,
    review,
    schedules,
    school,
    sets,
)
from plagcheck.errors import Refused
from plagcheck.models import User
from plagcheck.services import tokens


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := tokens.owner(token):
            request.user = user
        return user


api = NinjaAPI(
    title="plagcheck",
    version="1",
    description="Send `Authorization: Bearer TOKEN`. A bad token gets 401, and what is not yours gets 404.",
    auth=Token(),
    urls_namespace="api",
)
for module in (courses, sets, files, matching, overview, review, schedules, people, dashboard, school):
    api.add_router("", module.router)


@api.exception_handler(Refused)
def refused(request: HttpRequest, error: Refused) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=400)


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return api.create_response(request, {"detail": " ".join(error.messages)}, status=422)
