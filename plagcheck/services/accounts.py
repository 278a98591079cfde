"""Staff accounts: finding them, their details, their role in the school, and deactivation."""

import unicodedata
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from plagcheck import access
from plagcheck.errors import Refused
from plagcheck.models import Case, Invitation, Membership, User
from plagcheck.models.accounts import SchoolRole
from plagcheck.services import audit, matching, members

NAME_FIELDS = ("username", "first_name", "last_name", "email")


def search(q: str = "") -> QuerySet[User]:
    found = User.objects.filter(matching.has_words(q, *NAME_FIELDS))
    return found.order_by("-is_active", Lower("username"), "id")


def managed_by(administrator: User, user_id: UUID) -> User:
    access.require_administrator(administrator)
    return get_object_or_404(User, id=user_id)


def answering_to(typed: str) -> QuerySet[User]:
    """Those whose username or email address this is, in any letter case."""
    typed = unicodedata.normalize("NFKC", typed).strip()
    if not typed:
        return User.objects.none()
    return User.objects.filter(
        matching.same_letters("username", typed) | matching.same_letters("email", typed)
    )


def find(typed: str) -> User | None:
    """Accounts made on the command line may clash in case or address; then only the exact username counts."""
    found = list(answering_to(typed))
    return found[0] if len(found) == 1 else next((user for user in found if user.username == typed), None)


def find_active(typed: str) -> User:
    user = find(typed)
    if user is None or not user.is_active:
        raise Refused(_("No active account has the username or email address “%(name)s”.") % {"name": typed})
    return user


def is_taken(typed: str, user: User) -> bool:
    return answering_to(typed).exclude(id=user.id).exists()


@transaction.atomic
def change_details(user: User, **details: str) -> None:
    changed = {name: value for name, value in details.items() if getattr(user, name) != value}
    if is_taken(changed.get("email", ""), user):
        raise Refused(_("Another account has this email address."))
    if changed:
        User.objects.filter(id=user.id).update(**changed)
        user.refresh_from_db()
        audit.record(user, "user.changed", user, fields=" ".join(changed))


@transaction.atomic
def change_role(actor: User, user: User, role: SchoolRole) -> None:
    others = other_administrators(user)
    before = user.role
    if role == before:
        return
    if user.is_superuser and not others:
        raise Refused(_("The school needs an administrator. Make someone else one first."))
    user.role = role
    user.save(update_fields=["is_superuser", "is_staff", "is_reviewer"])
    if not user.handles_cases:
        release_cases(user)
    audit.record(actor, "user.role_changed", user, before=before, after=role)


@transaction.atomic
def deactivate(actor: User, user: User, successor: User | None = None) -> None:
    """End all of a person's access. Courses that only they teach pass to the successor, or to the actor."""
    others = other_administrators(user)
    if not user.is_active:
        return
    if user.is_superuser and not others:
        raise Refused(_("The school needs an administrator. Make someone else one first."))
    successor = successor or actor
    members.lock_courses_of(user)
    for course in members.taught_only_by(user):
        if successor == user:
            raise Refused(_("Name someone else to take over the courses that only this person teaches."))
        members.set_role(actor, course, successor, Membership.Role.TEACHER)
    User.objects.filter(id=user.id).update(is_active=False, times_deactivated=F("times_deactivated") + 1)
    user.refresh_from_db()
    user.api_tokens.all().delete()
    Invitation.objects.filter(invited_by=user).delete()
    release_cases(user)
    audit.record(actor, "user.deactivated", user)


@transaction.atomic
def reactivate(actor: User, user: User) -> None:
    if User.objects.filter(id=user.id, is_active=False).update(is_active=True):
        audit.record(actor, "user.reactivated", user)
    user.refresh_from_db()


def other_administrators(user: User) -> list[User]:
    """Also locks them and reads the user afresh, so that two administrators cannot remove each other."""
    rows = User.objects.filter(Q(is_superuser=True, is_active=True) | Q(id=user.id))
    locked = list(rows.select_for_update(no_key=True).order_by("id"))
    user.refresh_from_db()
    return [other for other in locked if other != user]


def release_cases(user: User) -> None:
    Case.objects.filter(assignee=user, closed_at=None).update(assignee=None)
