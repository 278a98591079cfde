"""Telling a course's members of new findings. Mail gives only counts and a link."""

import logging

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from plagcheck.models import DocumentSet, Notification, User

logger = logging.getLogger(__name__)


def announce(document_set: DocumentSet, new_pairs: int) -> None:
    Notification.objects.bulk_create(
        Notification(
            user=member,
            document_set=document_set,
            new_pairs=new_pairs,
            awaits_mail=settings.MAIL_IS_SET_UP and bool(member.email),
        )
        for member in User.objects.filter(memberships__course=document_set.course_id, is_active=True)
    )


def send_waiting_mail() -> None:
    waiting = Notification.objects.filter(awaits_mail=True)
    for notification in waiting.select_related("user", "document_set__course"):
        if not waiting.filter(id=notification.id).update(awaits_mail=False):
            continue  # another worker has taken it
        context = {"notification": notification, "address": settings.PUBLIC_URL}
        body = render_to_string("notifications/mail.txt", context)
        try:
            send_mail(_("plagcheck: new pairs to look at"), body, None, [notification.user.email])
        except OSError:
            logger.exception("Could not mail notification %s; it will be tried again.", notification.id)
            Notification.objects.filter(id=notification.id).update(awaits_mail=True)
            return


def mark_read(user: User) -> None:
    user.notifications.filter(is_read=False).update(is_read=True)
