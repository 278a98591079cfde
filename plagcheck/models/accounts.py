from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

from plagcheck.models.base import Record


class SchoolRole(models.TextChoices):
    STAFF = "staff", _("Teaching staff")
    REVIEWER = "reviewer", _("Reviewer")
    ADMINISTRATOR = "administrator", _("Administrator")


class User(AbstractUser, Record):
    """A member of staff. Anyone may start a course; a superuser is an administrator."""

    is_reviewer = models.BooleanField(default=False)
    times_deactivated = models.PositiveIntegerField(default=0)
    reset_mailed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.get_full_name() or self.username

    def get_session_auth_hash(self) -> str:
        """Changes on deactivation, so that reactivating an account does not revive its old sessions."""
        return f"{super().get_session_auth_hash()}:{self.times_deactivated}"

    @property
    def handles_cases(self) -> bool:
        return self.is_superuser or self.is_reviewer

    @property
    def role(self) -> SchoolRole:
        if self.is_superuser:
            return SchoolRole.ADMINISTRATOR
        return SchoolRole.REVIEWER if self.is_reviewer else SchoolRole.STAFF

    @role.setter
    def role(self, role: SchoolRole) -> None:
        self.is_superuser = self.is_staff = role == SchoolRole.ADMINISTRATOR
        self.is_reviewer = role == SchoolRole.REVIEWER


class ApiToken(Record):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=200)
    digest = models.CharField(max_length=64, unique=True)
