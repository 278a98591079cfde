"""Django's admin, for low-level repair only.

Nothing can be added or deleted here, and roles, passwords and students' work are out of reach:
the app's own pages keep the rules on those. Every edit goes into the audit log.
"""

from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Model
from django.forms import ModelForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator

from plagcheck import models
from plagcheck.services import audit


class RepairSite(admin.AdminSite):
    site_header = site_title = "plagcheck repair"
    index_title = "Low-level repair"

    def has_permission(self, request: HttpRequest) -> bool:
        if request.user.is_authenticated and not request.user.is_superuser:
            raise Http404
        return request.user.is_superuser

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one sign-in form, so that there is one throttle."""
        return redirect_to_login(reverse("admin:index"))

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account")


class Repair(admin.ModelAdmin[Model]):
    """Shows `shown`, and lets `editable` be changed."""

    shown: tuple[str, ...] = ()
    editable: tuple[str, ...] = ()
    actions = None
    show_full_result_count = False

    def get_list_display(self, request: HttpRequest) -> Any:
        return ("pk", *self.shown, *self.editable)

    def get_fields(self, request: HttpRequest, obj: Model | None = None) -> Any:
        return (*self.shown, *self.editable)

    def get_readonly_fields(self, request: HttpRequest, obj: Model | None = None) -> Any:
        return self.shown

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return bool(self.editable)

    def save_model(self, request: HttpRequest, obj: Model, form: ModelForm[Model], change: bool) -> None:
        if form.changed_data:
            obj.save(update_fields=form.changed_data)  # a worker may be changing the other fields
            audit.record(
                cast(models.User, request.user), "row.repaired", obj, fields=" ".join(form.changed_data)
            )


site = RepairSite()


def register(model: type[Model], shown: str, editable: str = "", **options: Any) -> None:
    options = {"shown": tuple(shown.split()), "editable": tuple(editable.split()), **options}
    site.register(model, Repair, **options)


register(models.User, "is_active is_superuser is_reviewer last_login", "username first_name last_name email")
register(models.Course, "created_at", "name", search_fields=["name"])
register(
    models.DocumentSet,
    "created_at course",
    "name next_run_at",
    search_fields=["name"],
    list_select_related=["course"],
)
register(
    models.Job,
    "created_at document_set kind attempt lease_until error",
    "state failures not_before",
    list_filter=["state", "kind"],
    list_select_related=["document_set"],
)
register(models.Schedule, "document_set course every ends_on")
register(models.Scan, "created_at document_set trigger engine_version submission_count archive_count")
register(models.Case, "created_at pair assignee closed_at outcome")
register(models.Review, "created_at pair author verdict")
register(
    models.AuditEvent, "created_at actor action subject_kind subject_id details", ordering=["-created_at"]
)
register(models.Heartbeat, "at")
register(models.Trash, "stored_as")
