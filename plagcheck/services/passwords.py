"""Checking, changing and resetting passwords."""

from datetime import timedelta
from uuid import UUID

from axes.utils import reset as forget_failed_tries
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from plagcheck.errors import Refused
from plagcheck.models import User
from plagcheck.services import accounts, audit, mail

PAUSE_BETWEEN_MAILS = timedelta(minutes=5)


def confirm(request: HttpRequest, user: User, password: str) -> None:
    """Refuse unless this is the user's password. Wrong guesses count as failed sign-ins."""
    attempt = HttpRequest()  # without the form's fields, which the throttle would store
    attempt.META = request.META
    if authenticate(attempt, username=user.username, password=password):
        return
    if getattr(attempt, "axes_locked_out", False):
        raise Refused(_("Too many wrong passwords. Try again in 15 minutes."))
    raise Refused(_("That is not your current password."))


@transaction.atomic
def change(user: User, password: str, *, action: str = "password.changed") -> None:
    """Ends the user's sessions and reset links. Raises ValidationError on a weak password."""
    password_validation.validate_password(password, user)
    user.set_password(password)
    user.save(update_fields=["password"])
    forget_failed_tries(username=user.username)
    audit.record(user, action, user)


def reset_tokens(user: User) -> PasswordResetTokenGenerator:
    """Django's tokens end with a new password, address or sign-in. These also end with a deactivation."""
    generator = PasswordResetTokenGenerator()
    generator.key_salt = f"plagcheck.reset.{user.times_deactivated}"
    return generator


def reset_path(user: User) -> str:
    return reverse("reset_password", args=[user.id, reset_tokens(user).make_token(user)])


def owner_of_link(user_id: UUID, token: str) -> User | None:
    user = User.objects.filter(id=user_id, is_active=True).first()
    return user if user and reset_tokens(user).check_token(user, token) else None


def make_reset_link(actor: User, user: User) -> str:
    """The path of a link for an administrator to pass on."""
    if not user.is_active:
        raise Refused(_("This account is deactivated. Reactivate it first."))
    audit.record(actor, "password.link_made", user)
    return reset_path(user)


def mail_reset_link(typed: str) -> None:
    """Says nothing of whether the account exists."""
    user = accounts.find(typed)
    if not (user and user.is_active and user.email):
        return
    now = timezone.now()
    is_due = Q(reset_mailed_at=None) | Q(reset_mailed_at__lt=now - PAUSE_BETWEEN_MAILS)
    if not User.objects.filter(is_due, id=user.id).update(reset_mailed_at=now):
        return
    subject = _("Choose a new plagcheck password")
    if mail.send_link(user.email, subject, "people/reset.txt", reset_path(user), person=user):
        audit.record(None, "password.link_mailed", user)
