"""Accounts, course members and invitations."""

from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from django.core.validators import validate_email
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from ninja import Router, Schema, Status
from ninja.pagination import paginate
from pydantic import AfterValidator, StringConstraints

from plagcheck import access
from plagcheck.api.common import NO_NUL, Name, Named, Request
from plagcheck.models import ApiToken, Invitation, Membership, User
from plagcheck.models.accounts import SchoolRole
from plagcheck.services import accounts, invitations, mail, members, passwords, tokens

router = Router(tags=["people"])


def checked_email(address: str) -> str:
    if address:
        validate_email(address)
    return address


Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=150, pattern=NO_NUL)]
Email = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=254, pattern=NO_NUL),
    AfterValidator(checked_email),
]
Password = Annotated[str, StringConstraints(max_length=1000, pattern=NO_NUL)]


class Colleague(Schema):
    id: UUID
    username: str
    first_name: str
    last_name: str


class Account(Colleague):
    email: str
    role: SchoolRole
    is_active: bool
    last_login: datetime | None


class Details(Schema):
    first_name: Words | None = None
    last_name: Words | None = None
    email: Email | None = None
    current_password: Password = ""


class PasswordChange(Schema):
    current_password: Password
    new_password: Password


class ListedToken(Schema):
    id: UUID
    name: str
    created_at: datetime


class NewToken(Schema):
    token: str


class InSchool(Schema):
    role: SchoolRole


class Deactivation(Schema):
    successor: Name | None = None


class Link(Schema):
    link: str


class InCourse(Schema):
    role: Membership.Role


class NewMember(InCourse):
    username: Name


class Member(InCourse):
    user: Colleague


class SchoolInvitation(Schema):
    role: SchoolRole = SchoolRole.STAFF
    email: Email = ""


class CourseInvitation(InCourse):
    email: Email = ""


class Issued(Link):
    id: UUID
    was_mailed: bool


class Waiting(Schema):
    id: UUID
    email: str
    school_role: SchoolRole
    course_id: UUID | None
    course_role: str
    invited_by: Colleague
    expires_at: datetime


@router.get("/me", response=Account)
def get_own_account(request: Request) -> User:
    return request.user


@router.patch("/me", response=Account)
def change_own_details(request: Request, body: Details) -> User:
    """A new email address needs `current_password`."""
    if body.email not in (None, request.user.email):
        passwords.confirm(request, request.user, body.current_password)
    accounts.change_details(request.user, **body.dict(exclude={"current_password"}, exclude_none=True))
    return request.user


@router.put("/me/password", response={204: None})
def change_own_password(request: Request, body: PasswordChange) -> Status[None]:
    passwords.confirm(request, request.user, body.current_password)
    passwords.change(request.user, body.new_password)
    return Status(204, None)


@router.get("/me/tokens", response=list[ListedToken])
@paginate
def list_tokens(request: Request) -> QuerySet[ApiToken]:
    return request.user.api_tokens.order_by("-created_at", "id")


@router.post("/me/tokens", response={201: NewToken})
def create_token(request: Request, body: Named) -> Status[dict[str, str]]:
    """The token is given only this once."""
    return Status(201, {"token": tokens.create(request.user, body.name)})


@router.delete("/me/tokens/{uuid:token_id}", response={204: None})
def revoke_token(request: Request, token_id: UUID) -> Status[None]:
    tokens.revoke(get_object_or_404(request.user.api_tokens, id=token_id))
    return Status(204, None)


@router.get("/users", response=list[Account])
@paginate
def list_users(request: Request, q: Words = "") -> QuerySet[User]:
    """Administrators only, like all of `/users`."""
    access.require_administrator(request.user)
    return accounts.search(q)


@router.get("/users/{uuid:user_id}", response=Account)
def get_user(request: Request, user_id: UUID) -> User:
    return accounts.managed_by(request.user, user_id)


@router.put("/users/{uuid:user_id}/role", response=Account)
def change_school_role(request: Request, user_id: UUID, body: InSchool) -> User:
    user = accounts.managed_by(request.user, user_id)
    accounts.change_role(request.user, user, body.role)
    return user


@router.post("/users/{uuid:user_id}/deactivate", response=Account)
def deactivate_user(request: Request, user_id: UUID, body: Deactivation) -> User:
    """Courses that only this user teaches pass to `successor` (a username), or else to the caller."""
    user = accounts.managed_by(request.user, user_id)
    accounts.deactivate(request.user, user, accounts.find_active(body.successor) if body.successor else None)
    return user


@router.post("/users/{uuid:user_id}/reactivate", response=Account)
def reactivate_user(request: Request, user_id: UUID) -> User:
    user = accounts.managed_by(request.user, user_id)
    accounts.reactivate(request.user, user)
    return user


@router.post("/users/{uuid:user_id}/reset-link", response={201: Link})
def make_reset_link(request: Request, user_id: UUID) -> Status[dict[str, str]]:
    path = passwords.make_reset_link(request.user, accounts.managed_by(request.user, user_id))
    return Status(201, {"link": mail.link_to_show(request, path)})


@router.get("/courses/{uuid:course_id}/members", response=list[Member])
@paginate
def list_members(request: Request, course_id: UUID) -> QuerySet[Membership]:
    return members.of(access.course(request.user, course_id))


@router.post("/courses/{uuid:course_id}/members", response={201: Member})
def add_member(request: Request, course_id: UUID, body: NewMember) -> Status[Membership]:
    """`username` may also be an email address."""
    course = access.course(request.user, course_id, manage=True)
    return Status(201, members.add(request.user, course, accounts.find_active(body.username), body.role))


@router.put("/courses/{uuid:course_id}/members/{uuid:user_id}", response=Member)
def change_member(request: Request, course_id: UUID, user_id: UUID, body: InCourse) -> Membership:
    member = members.get(access.course(request.user, course_id, manage=True), user_id)
    return members.set_role(request.user, member.course, member.user, body.role)


@router.delete("/courses/{uuid:course_id}/members/{uuid:user_id}", response={204: None})
def remove_member(request: Request, course_id: UUID, user_id: UUID) -> Status[None]:
    member = members.removable_by(request.user, course_id, user_id)
    members.remove(request.user, member.course, member.user)
    return Status(204, None)


def issued(request: Request, made: invitations.Issued) -> Status[dict[str, Any]]:
    link = mail.link_to_show(request, made.path)
    return Status(201, {"id": made.invitation.id, "link": link, "was_mailed": made.was_mailed})


@router.post("/invitations", response={201: Issued})
def invite_to_school(request: Request, body: SchoolInvitation) -> Status[dict[str, Any]]:
    """Administrators only. The link is given only this once."""
    access.require_administrator(request.user)
    return issued(request, invitations.to_school(request.user, body.role, body.email))


@router.post("/courses/{uuid:course_id}/invitations", response={201: Issued})
def invite_to_course(request: Request, course_id: UUID, body: CourseInvitation) -> Status[dict[str, Any]]:
    course = access.course(request.user, course_id, manage=True)
    return issued(request, invitations.to_course(request.user, course, body.role, body.email))


@router.get("/invitations", response=list[Waiting])
@paginate
def list_invitations(request: Request) -> QuerySet[Invitation]:
    """The unused invitations that the caller may revoke."""
    return invitations.managed_by(request.user)


@router.delete("/invitations/{uuid:invitation_id}", response={204: None})
def revoke_invitation(request: Request, invitation_id: UUID) -> Status[None]:
    invitations.revoke(
        request.user, get_object_or_404(invitations.managed_by(request.user), id=invitation_id)
    )
    return Status(204, None)
