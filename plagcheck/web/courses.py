"""The home page and a course's pages."""

from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy

from plagcheck import access
from plagcheck.services import courses
from plagcheck.web.requests import Request, page_of


class NameForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=200)


def home(request: Request) -> HttpResponse:
    form = NameForm(request.POST or None)
    if form.is_valid():
        return redirect(courses.create_course(request.user, form.cleaned_data["name"]))
    page = page_of(request, access.own_courses(request.user).order_by("-created_at"))
    return render(request, "courses/home.html", {"form": form, "page": page})


def course(request: Request, course_id: UUID) -> HttpResponse:
    course = access.course(request.user, course_id)
    form = NameForm(request.POST or None)
    if form.is_valid():
        return redirect(courses.create_set(request.user, course, form.cleaned_data["name"]))
    page = page_of(request, course.sets.order_by("-created_at"))
    return render(request, "courses/course.html", {"course": course, "form": form, "page": page})


urlpatterns = [
    path("", home, name="home"),
    path("courses/<uuid:course_id>/", course, name="course"),
]
