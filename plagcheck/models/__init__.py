from plagcheck.models.accounts import ApiToken, User
from plagcheck.models.audit import AuditEvent
from plagcheck.models.cases import Case, Comment
from plagcheck.models.courses import Course, DocumentSet, Membership
from plagcheck.models.documents import Authorship, Document, Ruling, Sheet, Student, Submission, Text
from plagcheck.models.invitations import Invitation
from plagcheck.models.jobs import Heartbeat, Job, Trash
from plagcheck.models.pairs import Change, Pair, Review, Verdict
from plagcheck.models.scans import CommonPassage, Scan, Standing
from plagcheck.models.schedules import Notification, Schedule
from plagcheck.models.school import School

__all__ = [
    "ApiToken", "AuditEvent", "Authorship", "Case", "Change", "Comment", "CommonPassage", "Course",
    "Document", "DocumentSet", "Heartbeat", "Invitation", "Job", "Membership", "Notification", "Pair",
    "Review", "Ruling", "Scan", "Schedule", "School", "Sheet", "Standing", "Student", "Submission", "Text",
    "Trash", "User", "Verdict",
]  # fmt: skip
