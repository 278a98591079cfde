"""Who teaches and assists in a course. A course always keeps an active teacher."""

from uuid import UUID

from django.db import transaction
from django.db.models import Func, IntegerField, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from plagcheck import access
from plagcheck.errors import Refused
from plagcheck.models import Course, DocumentSet, Membership, User
from plagcheck.services import audit, matching


def of(course: Course) -> QuerySet[Membership]:
    return course.memberships.select_related("user").order_by("-role", Lower("user__username"), "id")


def get(course: Course, user_id: UUID) -> Membership:
    return get_object_or_404(of(course), user=user_id)


def removable_by(actor: User, course_id: UUID, user_id: UUID) -> Membership:
    """Teachers remove others, and anyone may leave."""
    return get(access.course(actor, course_id, manage=user_id != actor.id), user_id)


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


def all_courses(q: str = "") -> QuerySet[Course]:
    """For administrators: by the name of the course or of a teacher, with `teaching` and `set_count`."""
    teaching = active_teachers().select_related("user").order_by("user__username")
    taught = teaching.filter(matching.has_words(q, "user__username", "user__first_name", "user__last_name"))
    rows = Course.objects.all()
    if q:
        rows = rows.filter(matching.has_words(q, "name") | Q(id__in=taught.values("course")))
    sets = DocumentSet.objects.filter(course=OuterRef("id")).values(
        count=Func("id", function="COUNT", output_field=IntegerField())
    )
    rows = rows.annotate(set_count=Subquery(sets))
    return rows.prefetch_related(Prefetch("memberships", teaching, "teaching")).order_by("-created_at", "id")
