"""One-time links that make an account."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from plagcheck import access
from plagcheck.errors import Refused
from plagcheck.models import Course, Invitation, Membership, User
from plagcheck.models.accounts import SchoolRole
from plagcheck.services import accounts, audit, mail, members, tokens

LIFETIME = timedelta(days=7)
MOST_WAITING = 500  # for one inviter, so that an account cannot be used to send mail in bulk


@dataclass(frozen=True)
class Issued:
    """The only time that the link is known: the database keeps a digest."""

    invitation: Invitation
    path: str
    was_mailed: bool


@transaction.atomic
def first_administrator_path() -> str | None:
    """A fresh link that creates the administrator, while there is none. Earlier ones stop working."""
    Invitation.objects.filter(invited_by=None).delete()
    return None if has_administrator() else store(Invitation(school_role=SchoolRole.ADMINISTRATOR))


def has_administrator() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def to_school(actor: User, role: SchoolRole, email: str = "") -> Issued:
    if accounts.answering_to(email).exists():
        raise Refused(_("%(email)s already has an account.") % {"email": email})
    return issue(actor, Invitation(school_role=role, email=email))


def to_course(actor: User, course: Course, role: Membership.Role, email: str = "") -> Issued:
    return issue(actor, Invitation(course=course, course_role=role, email=email))


def issue(actor: User, invitation: Invitation) -> Issued:
    invitation.invited_by = actor
    with transaction.atomic():
        Invitation.objects.filter(expires_at__lte=timezone.now()).delete()
        if Invitation.objects.filter(invited_by=actor).count() >= MOST_WAITING:
            raise Refused(_("You have %(count)d unused invitations. Revoke some.") % {"count": MOST_WAITING})
        path = store(invitation)
        record(actor, "invitation.created", invitation)
    subject = _("You are invited to plagcheck")
    was_mailed = mail.send_link(
        invitation.email, subject, "people/invitation.txt", path, invitation=invitation
    )
    return Issued(invitation, path, was_mailed)


def store(invitation: Invitation) -> str:
    secret = secrets.token_urlsafe(24)
    invitation.digest, invitation.expires_at = tokens.digest(secret), timezone.now() + LIFETIME
    invitation.save()
    return reverse("join", args=[secret])


def record(actor: User, action: str, invitation: Invitation) -> None:
    role = invitation.course_role or invitation.school_role
    audit.record(actor, action, invitation.course or invitation, role=role, invitation=str(invitation.id))


def waiting() -> QuerySet[Invitation]:
    """Unused links that work. One stops working when its maker could no longer make it."""
    teaches = members.active_teachers().filter(course=OuterRef("course"), user=OuterRef("invited_by"))
    backed = Q(invited_by__is_superuser=True, invited_by__is_active=True) | Exists(teaches)
    rows = Invitation.objects.filter(backed, expires_at__gt=timezone.now())
    return rows.select_related("course", "invited_by").order_by("-created_at", "id")


def managed_by(user: User) -> QuerySet[Invitation]:
    return waiting() if user.is_superuser else waiting().filter(course__in=access.courses(user, manage=True))


def find(secret: str) -> Invitation | None:
    digest = tokens.digest(secret)
    printed = Invitation.objects.filter(digest=digest, invited_by=None, expires_at__gt=timezone.now()).first()
    if printed:
        return None if has_administrator() else printed  # one may have been made another way since
    return waiting().filter(digest=digest).first()


@transaction.atomic
def revoke(actor: User, invitation: Invitation) -> None:
    record(actor, "invitation.revoked", invitation)
    invitation.delete()


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """Save a new user with the invitation's roles, or add an existing one to its course."""
    used, _rows = Invitation.objects.filter(id=invitation.id).delete()
    if not used:
        raise Refused(_("This link has already been used."))
    if user._state.adding:
        if accounts.is_taken(user.username, user):
            raise Refused(_("Another account has this username."))
        user.role = SchoolRole(invitation.school_role)
        user.save()
        audit.record(user, "user.joined", user, role=user.role, invitation=str(invitation.id))
    if invitation.course and invitation.invited_by:
        members.add(invitation.invited_by, invitation.course, user, Membership.Role(invitation.course_role))
