"""Mail that carries a link to the app."""

import logging
from typing import Any

from django.conf import settings
from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string

logger = logging.getLogger(__name__)


def can_send_links() -> bool:
    """A link needs the configured address. A request's Host header is its sender's to choose."""
    return settings.MAIL_IS_SET_UP and bool(settings.PUBLIC_URL)


def send_link(to: str, subject: str, template: str, path: str, **context: Any) -> bool:
    """Say whether the mail server took the message. Call outside any transaction: it may be slow."""
    if not (to and can_send_links()):
        return False
    body = render_to_string(template, {"link": settings.PUBLIC_URL + path, **context})
    try:
        send_mail(subject, body, None, [to])
    except OSError as error:
        logger.warning("The mail server did not take a message: %s", error)
        return False
    return True


def link_to_show(request: HttpRequest, path: str) -> str:
    """For the person who asked, to pass on by hand. Never put it in mail."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
