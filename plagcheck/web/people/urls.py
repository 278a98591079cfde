from django.contrib.auth.views import LogoutView
from django.urls import path

from plagcheck.web.people import account, course_members, signing_in, staff

MEMBERS = "courses/<uuid:course_id>/members/"
PERSON = "dashboard/people/<uuid:user_id>/"

urlpatterns = [
    path("sign-in/", signing_in.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("join/<str:secret>/", signing_in.join, name="join"),
    path("password/", signing_in.forgotten_password, name="forgotten_password"),
    path("password/<uuid:user_id>/<str:token>/", signing_in.reset_password, name="reset_password"),
    path("account/", account.account, name="account"),
    path("account/details/", account.change_details, name="change_details"),
    path("account/password/", account.change_password, name="change_password"),
    path("account/tokens/", account.create_token, name="create_token"),
    path("account/tokens/<uuid:token_id>/revoke/", account.revoke_token, name="revoke_token"),
    path(MEMBERS, course_members.course_members, name="course_members"),
    path(f"{MEMBERS}add/", course_members.add_member, name="add_member"),
    path(f"{MEMBERS}invite/", course_members.invite, name="invite_to_course"),
    path(f"{MEMBERS}<uuid:user_id>/role/", course_members.change_member, name="change_member"),
    path(f"{MEMBERS}<uuid:user_id>/remove/", course_members.remove_member, name="remove_member"),
    path(
        "invitations/<uuid:invitation_id>/revoke/", course_members.revoke_invitation, name="revoke_invitation"
    ),
    path("dashboard/people/", staff.people, name="people"),
    path("dashboard/people/invite/", staff.invite, name="invite_to_school"),
    path(PERSON, staff.person, name="person"),
    path(f"{PERSON}role/", staff.change_role, name="change_school_role"),
    path(f"{PERSON}deactivate/", staff.deactivate, name="deactivate"),
    path(f"{PERSON}reactivate/", staff.reactivate, name="reactivate"),
    path(f"{PERSON}reset-link/", staff.make_reset_link, name="make_reset_link"),
]
