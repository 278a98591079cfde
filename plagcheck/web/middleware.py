import logging
import time
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import DisallowedHost
from django.db import OperationalError as DatabaseUnreachable
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from plagcheck import disk, logs
from plagcheck.errors import Refused
from plagcheck.models import School
from plagcheck.services import uploads
from plagcheck.web.requests import is_from_script

logger = logging.getLogger("plagcheck.requests")


def client_address(request: HttpRequest) -> str:
    """The web server has put the client's address here, if it came through the trusted proxy."""
    return str(request.META.get("REMOTE_ADDR", ""))


def plain(message: str, status: int) -> HttpResponse:
    return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")


class KnownHost(MiddlewareMixin):
    """Say what to set, where Django would give a bare 400."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            advice = _(
                "plagcheck does not know itself by this address. Set PLAGCHECK_URL to it, and restart."
            )
            return plain(advice, 400)
        return None


class RequestLog:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        started = time.monotonic()
        response = self.get_response(request)
        fields = {
            "method": request.method,
            "route": logs.route_of(request),
            "status": response.status_code,
            "client": client_address(request),
            "seconds": round(time.monotonic() - started, 3),
        }
        if request.path != "/healthz":
            logger.info("Request", extra={"fields": fields})
        return response


class SignInRequired(LoginRequiredMiddleware):
    """Pages need a session unless they are marked otherwise. The API checks its own tokens."""

    def process_view(
        self,
        request: HttpRequest,
        view_func: Callable[..., HttpResponseBase],
        view_args: tuple[Any, ...],
        view_kwargs: dict[Any, Any],
    ) -> HttpResponseBase | None:
        if request.path.startswith("/api/"):
            return None
        return super().process_view(request, view_func, view_args, view_kwargs)

    def process_response(self, _request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        add_never_cache_headers(response)  # school computers are shared
        return response


class SchoolTimeZone(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        timezone.deactivate()
        try:
            if request.user.is_authenticated:
                timezone.activate(School.load().zone)
        except DatabaseUnreachable as error:  # this is a page's first query
            return outage(request, error)
        return None


class ShowRefusals(MiddlewareMixin):
    """When a service refuses, go back to the page that asked, and say why."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        if is_from_script(request):
            return plain(str(error), 400)
        messages.error(request, str(error))
        back = request.headers.get("Referer", "")
        return redirect(back if url_has_allowed_host_and_scheme(back, request.get_host()) else "/")


def outage(request: HttpRequest, error: Exception) -> HttpResponse | None:
    if isinstance(error, uploads.TooMany):
        status, message = 429, str(error)
    elif disk.ran_out(error):
        status, message = 507, str(disk.IS_FULL)
    elif isinstance(error, DatabaseUnreachable):
        status, message = 503, _("The database is not answering. Try again in a moment.")
    else:
        return None
    logger.error("%s answered %d", logs.route_of(request), status, exc_info=None if status == 429 else error)
    response: HttpResponse
    if request.path.startswith("/api/"):
        response = JsonResponse({"detail": message}, status=status)
    elif is_from_script(request):
        response = plain(message, status)
    else:
        words = {"heading": _("That could not be done just now"), "advice": message}
        response = HttpResponse(render_to_string("parts/plain_error.html", words), status=status)
    response["Retry-After"] = "5" if status == 503 else "600"
    return response


class ShowOutages(MiddlewareMixin):
    """Answer plainly when the trouble is one that passes: too many uploads, no space or no database."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return outage(request, error)
