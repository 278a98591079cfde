"""A course's teachers and assistants, and invitations to it."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from plagcheck import access
from plagcheck.models import Course
from plagcheck.services import accounts, invitations, mail, members
from plagcheck.web.people import forms
from plagcheck.web.requests import Request, page_of
from plagcheck.web.submitted import cleaned, refusals_shown_in


def members_page(request: Request, course: Course, **context: Any) -> HttpResponse:
    blank = {
        "course": course,
        "page": page_of(request, members.of(course)),
        "may_manage": access.may_manage(request.user, course.id),
        "has_one_teacher": members.active_teachers().filter(course=course).count() == 1,
        "member_form": forms.MemberForm(),
        "invitation_form": forms.CourseInvitationForm(auto_id="invite_%s"),
        "invitations": page_of(
            request, invitations.managed_by(request.user).filter(course=course), "invitations"
        ),
        "sends_mail": mail.can_send_links(),
    }
    return render(request, "people/members.html", blank | context)


@require_safe
def course_members(request: Request, course_id: UUID) -> HttpResponse:
    return members_page(request, access.course(request.user, course_id))


@require_POST
def add_member(request: Request, course_id: UUID) -> HttpResponse:
    course = access.course(request.user, course_id, manage=True)
    form = forms.MemberForm(request.POST)
    if form.is_valid():
        with refusals_shown_in(form, "username"):
            user = accounts.find_active(form.cleaned_data["username"])
            members.add(request.user, course, user, form.cleaned_data["role"])
            messages.success(request, _("%(name)s is now in this course.") % {"name": user})
            return redirect("course_members", course.id)
    return members_page(request, course, member_form=form)


@require_POST
def change_member(request: Request, course_id: UUID, user_id: UUID) -> HttpResponse:
    course = access.course(request.user, course_id, manage=True)
    user = members.get(course, user_id).user
    members.set_role(request.user, course, user, cleaned(forms.CourseRoleForm(request.POST))["role"])
    messages.success(request, _("The role is saved."))
    return redirect("course_members", course.id)


@require_POST
def remove_member(request: Request, course_id: UUID, user_id: UUID) -> HttpResponse:
    member = members.removable_by(request.user, course_id, user_id)
    course, user = member.course, member.user
    members.remove(request.user, course, user)
    messages.success(request, _("%(name)s is no longer in %(course)s.") % {"name": user, "course": course})
    return redirect("home") if user == request.user else redirect("course_members", course.id)


@require_POST
def invite(request: Request, course_id: UUID) -> HttpResponse:
    course = access.course(request.user, course_id, manage=True)
    form = forms.CourseInvitationForm(request.POST, auto_id="invite_%s")
    if not form.is_valid():
        return members_page(request, course, invitation_form=form)
    issued = invitations.to_course(request.user, course, **form.cleaned_data)
    return members_page(request, course, issued=issued, link=mail.link_to_show(request, issued.path))


@require_POST
def revoke_invitation(request: Request, invitation_id: UUID) -> HttpResponse:
    invitation = get_object_or_404(invitations.managed_by(request.user), id=invitation_id)
    invitations.revoke(request.user, invitation)
    messages.success(request, _("The invitation is revoked."))
    if invitation.course_id and "from_course" in request.POST:
        return redirect("course_members", invitation.course_id)
    return redirect("people" if request.user.is_superuser else "home")
