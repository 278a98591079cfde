from django.test import Client
from django.urls import reverse

from plagcheck.admin import site
from plagcheck.models import AuditEvent, Job, Review
from tests.people.visiting import PASSWORD, is_signed_in, with_password


def url(row, view):
    return reverse(f"admin:plagcheck_{row._meta.model_name}_{view}", args=[row.pk])


def test_the_repair_pages_have_no_sign_in_of_their_own(administrator):
    with_password(administrator)
    answer = Client().post("/repair/login/", {"username": "administrator", "password": PASSWORD})
    assert answer.url.startswith("/sign-in/")
    assert not is_signed_in(answer.client)


def test_every_list_opens_and_names_no_student(administrator, teacher, essays):
    teacher.review(teacher.pairs(essays)["Ana Ruiz", "Ben Okafor"], "confirmed", "Ask Ana Ruiz")
    teacher.send(essays, files={"Gail Ruiz.txt": b"late"})
    for model in site._registry:
        paths = [reverse(f"admin:plagcheck_{model._meta.model_name}_changelist")]
        for path in paths + [url(row, "change") for row in model.objects.all()[:1]]:
            answer = administrator.pages.get(path)
            assert answer.status_code == 200, path
            assert "Ruiz" not in answer.text, path


def test_reviews_and_the_audit_log_cannot_be_changed(administrator, teacher, essays):
    teacher.review(teacher.pairs(essays)["Ana Ruiz", "Ben Okafor"], "confirmed")
    for row in (Review.objects.get(), AuditEvent.objects.first()):
        for view in ("change", "delete"):
            assert administrator.pages.post(url(row, view), {"post": "yes"}).status_code == 403


def test_a_repair_is_logged(administrator, teacher, essays):
    job = Job.objects.create(document_set=essays, kind="scan", state="running")
    body = {"state": "failed", "failures": 0, "not_before_0": "2030-01-01", "not_before_1": "00:00"}
    administrator.pages.post(url(job, "change"), body)
    assert Job.objects.get().state == "failed"
    assert AuditEvent.objects.get(action="row.repaired").details == {"fields": "state not_before"}


def test_roles_are_out_of_reach(administrator, teacher):
    administrator.pages.post(url(teacher.user, "change"), {"username": "renamed", "is_superuser": "on"})
    teacher.user.refresh_from_db()
    assert (teacher.user.username, teacher.user.role) == ("renamed", "staff")
