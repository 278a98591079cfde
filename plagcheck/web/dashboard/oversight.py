"""For administrators only: all courses, health, and the audit log."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from plagcheck import access
from plagcheck.services import audit_log, health, jobs, members
from plagcheck.web.dashboard.filters import AuditFilter, SearchForm
from plagcheck.web.requests import Request, page_of
from plagcheck.web.submitted import cleaned


@require_safe
def all_courses(request: Request) -> HttpResponse:
    access.require_administrator(request.user)
    search = SearchForm(request.GET)
    page = page_of(request, search.found_by(members.all_courses))
    return render(request, "dashboard/courses.html", {"search": search, "page": page})


@require_safe
def health_page(request: Request) -> HttpResponse:
    access.require_administrator(request.user)
    context = {"health": health.check(), "page": page_of(request, health.jobs())}
    return render(request, "dashboard/health.html", context)


@require_POST
def retry(request: Request, set_id: UUID) -> HttpResponse:
    access.require_administrator(request.user)
    document_set = access.document_set(request.user, set_id)
    jobs.retry(request.user, document_set)
    messages.success(request, _("The work on %(set)s is queued again.") % {"set": document_set})
    return redirect("health")


@require_safe
def audit(request: Request) -> HttpResponse:
    access.require_administrator(request.user)
    form = AuditFilter(request.GET)
    page = page_of(request, form.found_by(audit_log.search))
    return render(
        request, "dashboard/audit.html", {"form": form, "page": page, "lines": audit_log.lines(page)}
    )


@require_safe
def audit_csv(request: Request) -> HttpResponseBase:
    access.require_administrator(request.user)
    return audit_log.export(request.user, audit_log.search(**cleaned(AuditFilter(request.GET))))
