"""Who teaches and assists in a course. A course always keeps an active teacher."""

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.utils.translation import gettext as _

from plagcheck.errors import Refused
from plagcheck.models import Course, Membership, User
from plagcheck.services import audit


def of(course: Course) -> QuerySet[Membership]:
    return course.memberships.select_related("user").order_by("-role", Lower("user__username"), "id")


def active_teachers() -> QuerySet[Membership]:
    return Membership.objects.filter(role=Membership.Role.TEACHER, user__is_active=True)


def taught_only_by(user: User) -> QuerySet[Course]:
    taught = Course.objects.filter(id__in=active_teachers().filter(user=user).values("course"))
    return taught.exclude(id__in=active_teachers().exclude(user=user).values("course")).order_by("name")


def lock_courses_of(user: User) -> None:
    lock(Course.objects.filter(id__in=user.memberships.values("course")))


def lock(courses: QuerySet[Course]) -> None:
    """So that two teachers who leave at once do not each count on the other."""
    list(courses.select_for_update(no_key=True).order_by("id"))


@transaction.atomic
def add(actor: User, course: Course, user: User, role: Membership.Role) -> Membership:
    if course.memberships.filter(user=user).exists():
        raise Refused(_("%(name)s is already in this course.") % {"name": user})
    return set_role(actor, course, user, role)


@transaction.atomic
def set_role(actor: User, course: Course, user: User, role: Membership.Role) -> Membership:
    lock(Course.objects.filter(id=course.id))
    if unchanged := course.memberships.filter(user=user, role=role).first():
        return unchanged
    keep_a_teacher(course, user)
    membership, is_new = course.memberships.update_or_create(user=user, defaults={"role": role})
    action = "member.added" if is_new else "member.role_changed"
    audit.record(actor, action, course, user=str(user.id), role=role)
    return membership


@transaction.atomic
def remove(actor: User, course: Course, user: User) -> None:
    lock(Course.objects.filter(id=course.id))
    keep_a_teacher(course, user)
    course.memberships.filter(user=user).delete()
    user.notifications.filter(document_set__course=course).delete()
    audit.record(actor, "member.removed", course, user=str(user.id))


def keep_a_teacher(course: Course, leaving: User) -> None:
    if taught_only_by(leaving).filter(id=course.id).exists():
        raise Refused(_("A course needs a teacher. Make someone else a teacher first."))
