from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from plagcheck.models import Invitation, User
from plagcheck.services import invitations
from tests.people.visiting import is_signed_in, join, link_in
from tests.server import free_port


def test_the_first_link_makes_the_administrator_once(database):
    stale, path = invitations.first_administrator_path(), invitations.first_administrator_path()
    assert "no administrator yet" in Client().get("/sign-in/").text
    assert join(stale).status_code == 404
    assert join(path).client.get("/dashboard/people/").status_code == 200
    assert join(path, "second").status_code == 404
    assert invitations.first_administrator_path() is None


def test_the_first_link_dies_when_an_administrator_is_made_another_way(database):
    path = invitations.first_administrator_path()
    User.objects.create_superuser("admin")
    assert join(path).status_code == 404


@pytest.mark.parametrize("role", ["staff", "reviewer", "administrator"])
def test_a_link_works_without_mail_and_gives_its_role(administrator, mailoutbox, role):
    page = administrator.pages.post("/dashboard/people/invite/", {"role": role, "email": "new@example.org"})
    link = link_in(page.text)
    assert link.split("/")[-2] not in str(list(Invitation.objects.values()))
    assert is_signed_in(join(link, role="administrator", is_superuser="on").client)
    assert User.objects.get(username="newcomer").role == role
    assert join(link, "second").status_code == 404
    assert mailoutbox == []


def test_a_mailed_link_ignores_the_host_header(administrator, mail_server, mailoutbox):
    body = {"role": "staff", "email": "new@example.org"}
    administrator.pages.post("/dashboard/people/invite/", body, headers={"Host": "localhost:6666"})
    [message] = mailoutbox
    assert link_in(message.body).startswith("https://plagcheck.example.org/join/")
    assert is_signed_in(join(link_in(message.body)).client)


def test_a_mail_server_that_is_down_leaves_a_working_link(administrator, mail_server, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    page = administrator.pages.post(
        "/dashboard/people/invite/", {"role": "staff", "email": "new@example.org"}
    )
    assert "could not be sent" in page.text
    assert is_signed_in(join(link_in(page.text)).client)


@pytest.mark.parametrize(
    "clash", [{"username": "ADMINISTRATOR"}, {"email": "Administrator@example.org"}, {"password2": "other"}]
)
def test_a_mistake_on_the_form_does_not_use_up_the_link(administrator, clash):
    link = administrator.api("POST", "/invitations", {})["link"]
    assert join(link, **clash).context["form"].errors.keys() == clash.keys()
    assert is_signed_in(join(link).client)


def test_links_are_listed_revoked_and_expire(administrator):
    revoked, expired, kept = (administrator.api("POST", "/invitations", {}) for _ in range(3))
    administrator.pages.post(f"/invitations/{revoked['id']}/revoke/")
    Invitation.objects.filter(id=expired["id"]).update(expires_at=timezone.now())
    assert [row["id"] for row in administrator.api("GET", "/invitations")["items"]] == [kept["id"]]
    assert [join(made["link"]).status_code for made in (revoked, expired, kept)] == [404, 404, 302]


def invite_assistant(teacher):
    course = teacher.new_set().course
    return course, teacher.api("POST", f"/courses/{course.id}/invitations", {"role": "assistant"})["link"]


def test_a_teachers_link_gives_a_place_in_the_course_and_nothing_more(teacher):
    course, link = invite_assistant(teacher)
    assert join(link).url == course.get_absolute_url()
    member = course.memberships.get(user__username="newcomer")
    assert (member.role, member.user.role) == ("assistant", "staff")


def test_someone_with_an_account_joins_with_it_and_a_member_does_not_use_the_link_up(teacher, outsider):
    course, link = invite_assistant(teacher)
    teacher.pages.post(urlsplit(link).path)
    outsider.pages.post(urlsplit(link).path)
    roles = dict(course.memberships.values_list("user__username", "role"))
    assert roles == {"teacher": "teacher", "outsider": "assistant"}


def test_a_link_dies_with_its_makers_right_to_make_it(administrator, teacher, outsider):
    course, to_course = invite_assistant(teacher)
    to_school = administrator.api("POST", "/invitations", {"role": "administrator"})["link"]
    teacher.api("POST", f"/courses/{course.id}/members", {"username": "outsider", "role": "teacher"})
    outsider.api("DELETE", f"/courses/{course.id}/members/{teacher.user.id}")
    administrator.api("PUT", f"/users/{outsider.user.id}/role", {"role": "administrator"})
    outsider.api("PUT", f"/users/{administrator.user.id}/role", {"role": "staff"})
    assert join(to_course).status_code == join(to_school).status_code == 404
