from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, SetPasswordForm
from django.utils.translation import gettext_lazy as _

from plagcheck.models import Membership, User
from plagcheck.models.accounts import SchoolRole
from plagcheck.services import accounts

PASSWORD_HELP = _("At least 10 characters, and not a common password. A few unrelated words work well.")
USERNAME_OR_EMAIL = _("Username or email")
LONGEST_EMAIL = 254


def current_password(**options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=_("Current password"), strip=False, widget=widget, **options)


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": _("That username and password do not match an active account.")
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = USERNAME_OR_EMAIL

    def clean_username(self) -> str:
        """One spelling for each account, so that the throttle counts all its spellings together."""
        typed: str = self.cleaned_data["username"]
        user = accounts.find(typed)
        return user.username if user else typed.lower()


class JoinForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ("first_name", "last_name", "username", "email")
        help_texts = {
            "username": _("Letters, digits and @ . + - _ only."),
            "email": _("Optional. For news of your courses, and in case you forget your password."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.pop("autofocus", None)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label, self.fields["password2"].help_text = _("Password again"), ""

    def clean_username(self) -> str:
        return self.unused("username", _("Another account has this username."))

    def clean_email(self) -> str:
        return self.unused("email", _("Another account has this email address."))

    def unused(self, field: str, message: Any) -> str:
        typed: str = self.cleaned_data[field]
        if accounts.is_taken(typed, self.instance):
            raise forms.ValidationError(message)
        return typed


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]  # generic only in the stubs
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        first, second = self.fields["new_password1"], self.fields["new_password2"]
        first.help_text, second.label, second.help_text = PASSWORD_HELP, _("New password again"), ""


class ChangePasswordForm(NewPasswordForm):
    password = current_password()
    field_order = ["password"]


class ForgottenForm(forms.Form):
    username = forms.CharField(label=USERNAME_OR_EMAIL, max_length=LONGEST_EMAIL)


class DetailsForm(forms.Form):
    first_name = forms.CharField(label=_("First name"), max_length=150, required=False)
    last_name = forms.CharField(label=_("Last name"), max_length=150, required=False)
    email = forms.EmailField(label=_("Email address"), max_length=LONGEST_EMAIL, required=False)
    password = current_password(required=False, help_text=_("Only needed to change your email address."))


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is the token for?"), max_length=200)


class SchoolRoleForm(forms.Form):
    role = forms.TypedChoiceField(label=_("Role"), choices=SchoolRole.choices, coerce=SchoolRole)


class CourseRoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=Membership.Role.choices,
        coerce=Membership.Role,
        initial=Membership.Role.ASSISTANT,
    )


class InviteeForm(forms.Form):
    email = forms.EmailField(label=_("Email address (optional)"), max_length=LONGEST_EMAIL, required=False)
    field_order = ["email"]


class SchoolInvitationForm(InviteeForm, SchoolRoleForm):
    pass


class CourseInvitationForm(InviteeForm, CourseRoleForm):
    pass


class MemberForm(CourseRoleForm):
    username = forms.CharField(label=USERNAME_OR_EMAIL, max_length=LONGEST_EMAIL)
    field_order = ["username"]


class DeactivationForm(forms.Form):
    successor = forms.CharField(
        label=_("Who takes over these courses?"),
        help_text=_("A username or email address. Leave it empty to take them yourself."),
        max_length=LONGEST_EMAIL,
        required=False,
    )
