"""The home page and a course's pages."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from plagcheck import access
from plagcheck.models import DocumentSet
from plagcheck.services import courses, listing, sample, schedules
from plagcheck.web.forms import NameForm, ScheduleForm
from plagcheck.web.requests import Request, page_of, posted


def home(request: Request) -> HttpResponse:
    form = NameForm(posted(request))
    if form.is_valid():
        return redirect(courses.create_course(request.user, form.cleaned_data["name"]))
    own = access.own_courses(request.user).annotate(
        set_count=listing.count_of(DocumentSet.objects.all(), "course")
    )
    return render(
        request, "courses/home.html", {"form": form, "page": page_of(request, own.order_by("-created_at"))}
    )


@require_POST
def add_sample(request: Request) -> HttpResponse:
    return redirect(sample.create(request.user))


def course(request: Request, course_id: UUID) -> HttpResponse:
    course = access.course(request.user, course_id)
    form = NameForm(posted(request))
    if form.is_valid():
        return redirect(courses.create_set(request.user, course, form.cleaned_data["name"]))
    context = {
        "course": course,
        "form": form,
        "page": page_of(request, listing.sets(course)),
        "may_manage": access.may_manage(request.user, course.id),
    }
    return render(request, "courses/course.html", context)


def course_settings(request: Request, course_id: UUID) -> HttpResponse:
    course = access.course(request.user, course_id, manage=True)
    name_form = NameForm(posted(request, "name"), initial={"name": course.name})
    schedule_form = ScheduleForm(posted(request, "schedule"), getattr(course, "schedule", None))
    if name_form.is_valid():
        courses.rename_course(request.user, course, name_form.cleaned_data["name"])
    elif schedule_form.is_valid():
        schedules.choose(request.user, course, **schedule_form.cleaned_data)
    else:
        context = {"course": course, "name_form": name_form, "schedule_form": schedule_form}
        return render(request, "courses/settings.html", context)
    messages.success(request, _("Saved."))
    return redirect("course_settings", course.id)


urlpatterns = [
    path("", home, name="home"),
    path("sample/", add_sample, name="add_sample"),
    path("courses/<uuid:course_id>/", course, name="course"),
    path("courses/<uuid:course_id>/settings/", course_settings, name="course_settings"),
]
