"""One's own details, password and API tokens."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from plagcheck.services import accounts, passwords, tokens
from plagcheck.web.people import forms
from plagcheck.web.requests import Request, page_of
from plagcheck.web.submitted import refusals_shown_in

DETAILS = ("first_name", "last_name", "email")


def account_page(request: Request, **context: Any) -> HttpResponse:
    user = request.user
    blank = {
        "details_form": forms.DetailsForm(initial={name: getattr(user, name) for name in DETAILS}),
        "password_form": forms.ChangePasswordForm(user, auto_id="change_%s"),
        "token_form": forms.TokenForm(),
        "page": page_of(request, user.api_tokens.order_by("-created_at")),
    }
    return render(request, "people/account.html", blank | context)


@require_safe
def account(request: Request) -> HttpResponse:
    return account_page(request)


@require_POST
@sensitive_post_parameters()
def change_details(request: Request) -> HttpResponse:
    form = forms.DetailsForm(request.POST)
    if form.is_valid():
        with refusals_shown_in(form):
            if form.cleaned_data["email"] != request.user.email:  # reset links go there
                passwords.confirm(request, request.user, form.cleaned_data["password"])
            accounts.change_details(request.user, **{name: form.cleaned_data[name] for name in DETAILS})
            messages.success(request, _("Your details are saved."))
            return redirect("account")
    return account_page(request, details_form=form)


@require_POST
@sensitive_post_parameters()
def change_password(request: Request) -> HttpResponse:
    form = forms.ChangePasswordForm(request.user, request.POST, auto_id="change_%s")
    if form.is_valid():
        with refusals_shown_in(form, "password"):
            passwords.confirm(request, request.user, form.cleaned_data["password"])
            passwords.change(request.user, form.cleaned_data["new_password1"])
            update_session_auth_hash(request, request.user)
            messages.success(request, _("Your password is changed, and you are signed out everywhere else."))
            return redirect("account")
    return account_page(request, password_form=form)


@require_POST
def create_token(request: Request) -> HttpResponse:
    form = forms.TokenForm(request.POST)
    if not form.is_valid():
        return account_page(request, token_form=form)
    return account_page(request, new_token=tokens.create(request.user, form.cleaned_data["name"]))


@require_POST
def revoke_token(request: Request, token_id: UUID) -> HttpResponse:
    tokens.revoke(get_object_or_404(request.user.api_tokens, id=token_id))
    messages.success(request, _("The token is revoked."))
    return redirect("account")
