from django.db import models

from plagcheck.models.accounts import SchoolRole, User
from plagcheck.models.base import Record
from plagcheck.models.courses import Course, Membership


class Invitation(Record):
    """A link that makes one account, with a role in the school or in one course."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    # None on the link that the server prints for the first administrator.
    invited_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    email = models.EmailField(blank=True)
    school_role = models.CharField(max_length=16, choices=SchoolRole, default=SchoolRole.STAFF)
    course = models.ForeignKey(Course, models.CASCADE, null=True, blank=True, related_name="invitations")
    course_role = models.CharField(max_length=16, choices=Membership.Role, blank=True)

    @property
    def role_label(self) -> str:
        return self.get_course_role_display() if self.course_id else self.get_school_role_display()
