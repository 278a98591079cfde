"""The pages that need no session: signing in, joining, and a forgotten password."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from plagcheck.models import Invitation, User
from plagcheck.services import audit, invitations, mail, passwords
from plagcheck.web.people import forms
from plagcheck.web.requests import posted


class SignIn(LoginView):
    template_name = "people/sign_in.html"
    form_class = forms.SignInForm
    extra_context = {"has_administrator": invitations.has_administrator}

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        audit.record(form.get_user(), "user.signed_in", form.get_user())
        return super().form_valid(form)


def start_session(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


@login_not_required
@sensitive_post_parameters()
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = invitations.find(secret)
    if invitation is None:
        return render(request, "people/link_expired.html", status=404)
    if isinstance(request.user, User):
        return join_with_own_account(request, request.user, invitation)
    form = forms.JoinForm(posted(request), initial={"email": invitation.email})
    if form.is_valid():
        user = form.save(commit=False)
        invitations.accept(invitation, user)
        start_session(request, user)
        return redirect(invitation.course or "home")
    return render(request, "people/join.html", {"form": form, "invitation": invitation})


def join_with_own_account(request: HttpRequest, user: User, invitation: Invitation) -> HttpResponse:
    course = invitation.course
    may_join = course is not None and not course.memberships.filter(user=user).exists()
    if request.method == "POST" and course and may_join:
        invitations.accept(invitation, user)
        return redirect(course)
    return render(request, "people/join.html", {"invitation": invitation, "may_join": may_join})


@login_not_required
def forgotten_password(request: HttpRequest) -> HttpResponse:
    form = forms.ForgottenForm(posted(request)) if mail.can_send_links() else None
    if form and form.is_valid():
        passwords.mail_reset_link(form.cleaned_data["username"])
        messages.info(
            request,
            _("If that account has an email address, a link is on its way. If not, ask an administrator."),
        )
        return redirect("sign_in")
    return render(request, "people/forgotten_password.html", {"form": form})


@login_not_required
@sensitive_post_parameters()
def reset_password(request: HttpRequest, user_id: UUID, token: str) -> HttpResponse:
    user = passwords.owner_of_link(user_id, token)
    if user is None:
        return render(request, "people/link_expired.html", {"is_reset": True}, status=404)
    form = forms.NewPasswordForm(user, posted(request))
    if form.is_valid():
        passwords.change(user, form.cleaned_data["new_password1"], action="password.reset")
        start_session(request, user)
        messages.success(request, _("Your new password is set."))
        return redirect("home")
    return render(request, "people/reset_password.html", {"form": form, "person": user})
