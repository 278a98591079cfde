"""The administrator's pages on everyone's accounts."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from plagcheck import access
from plagcheck.models import User
from plagcheck.services import accounts, invitations, mail, members, passwords
from plagcheck.web.dashboard.filters import SearchForm
from plagcheck.web.people import forms
from plagcheck.web.requests import Request, page_of
from plagcheck.web.submitted import cleaned, refusals_shown_in


def people_page(request: Request, **context: Any) -> HttpResponse:
    search = SearchForm(request.GET)
    blank = {
        "search": search,
        "page": page_of(request, search.found_by(accounts.search)),
        "invitations": page_of(request, invitations.waiting(), "invitations"),
        "invitation_form": forms.SchoolInvitationForm(),
        "sends_mail": mail.can_send_links(),
    }
    return render(request, "people/people.html", blank | context)


@require_safe
def people(request: Request) -> HttpResponse:
    access.require_administrator(request.user)
    return people_page(request)


@require_POST
def invite(request: Request) -> HttpResponse:
    access.require_administrator(request.user)
    form = forms.SchoolInvitationForm(request.POST)
    if form.is_valid():
        with refusals_shown_in(form, "email"):
            issued = invitations.to_school(request.user, **form.cleaned_data)
            return people_page(request, issued=issued, link=mail.link_to_show(request, issued.path))
    return people_page(request, invitation_form=form)


def person_page(request: Request, user: User, **context: Any) -> HttpResponse:
    blank = {
        "person": user,
        "role_form": forms.SchoolRoleForm(initial={"role": user.role}),
        "deactivation_form": forms.DeactivationForm(),
        "page": page_of(request, user.memberships.select_related("course").order_by("-created_at")),
        "sole_courses": members.taught_only_by(user),
    }
    return render(request, "people/person.html", blank | context)


@require_safe
def person(request: Request, user_id: UUID) -> HttpResponse:
    return person_page(request, accounts.managed_by(request.user, user_id))


@require_POST
def change_role(request: Request, user_id: UUID) -> HttpResponse:
    user = accounts.managed_by(request.user, user_id)
    accounts.change_role(request.user, user, cleaned(forms.SchoolRoleForm(request.POST))["role"])
    messages.success(request, _("The role is saved."))
    return redirect("home") if user == request.user and not user.is_superuser else redirect("person", user.id)


@require_POST
def deactivate(request: Request, user_id: UUID) -> HttpResponse:
    user = accounts.managed_by(request.user, user_id)
    form = forms.DeactivationForm(request.POST)
    if form.is_valid():
        with refusals_shown_in(form):
            successor = form.cleaned_data["successor"]
            accounts.deactivate(request.user, user, accounts.find_active(successor) if successor else None)
            messages.success(request, _("The account is deactivated. Its sessions and tokens have ended."))
            return redirect("sign_in") if user == request.user else redirect("person", user.id)
    return person_page(request, user, deactivation_form=form)


@require_POST
def reactivate(request: Request, user_id: UUID) -> HttpResponse:
    accounts.reactivate(request.user, accounts.managed_by(request.user, user_id))
    messages.success(request, _("The account is active again."))
    return redirect("person", user_id)


@require_POST
def make_reset_link(request: Request, user_id: UUID) -> HttpResponse:
    user = accounts.managed_by(request.user, user_id)
    path = passwords.make_reset_link(request.user, user)
    return person_page(request, user, link=mail.link_to_show(request, path))
