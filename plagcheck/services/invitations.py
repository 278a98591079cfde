"""One-time links that make an account."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from plagcheck.errors import Refused
from plagcheck.models import Invitation, User
from plagcheck.services import audit, tokens

LIFETIME = timedelta(days=7)


@transaction.atomic
def first_administrator_path() -> str | None:
    """A fresh link that creates the administrator, while there is none. Earlier ones stop working."""
    Invitation.objects.filter(invited_by=None).delete()
    if User.objects.filter(is_superuser=True).exists():
        return None
    secret = secrets.token_urlsafe(24)
    Invitation.objects.create(
        digest=tokens.digest(secret), expires_at=timezone.now() + LIFETIME, makes_administrator=True
    )
    return reverse("join", args=[secret])


def find(secret: str) -> Invitation | None:
    invitation = Invitation.objects.filter(
        digest=tokens.digest(secret), expires_at__gt=timezone.now()
    ).first()
    if invitation and not invitation.invited_by_id and User.objects.filter(is_superuser=True).exists():
        return None  # the administrator was made another way after this link was printed
    return invitation


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    used, _rows = Invitation.objects.filter(id=invitation.id).delete()
    if not used:
        raise Refused(_("This link has already been used."))
    user.is_superuser = user.is_staff = invitation.makes_administrator
    user.save()
    audit.record(user, "user.joined", user, administrator=user.is_superuser)
