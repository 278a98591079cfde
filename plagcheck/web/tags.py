"""Template tags and filters that every page may use."""

from typing import Any

from django import template
from django.conf import settings
from django.core.paginator import Page
from django.template import RequestContext
from django.urls import NoReverseMatch, reverse
from django.utils.html import format_html

from plagcheck.display.wording import percent

register = template.Library()
register.filter(percent)


@register.inclusion_tag("parts/pagination.html", takes_context=True)
def pagination(context: RequestContext, page: Page[Any], parameter: str = "page") -> dict[str, Any]:
    def link(number: int) -> str:
        query = context.request.GET.copy()
        query[parameter] = str(number)
        return f"?{query.urlencode()}"

    return {
        "page": page,
        "previous": page.has_previous() and link(page.number - 1),
        "next": page.has_next() and link(page.number + 1),
    }


@register.simple_tag(takes_context=True)
def unread_notifications(context: RequestContext) -> int:
    user = context.request.user
    return user.notifications.filter(is_read=False).count() if user.is_authenticated else 0


@register.simple_tag(takes_context=True)
def tab(context: RequestContext, url_name: str, label: str, *arguments: object) -> str:
    """A link in a row of tabs, marked when it is the page being shown."""
    try:
        url = reverse(url_name, args=arguments)
    except NoReverseMatch:
        return ""
    current = "page" if url == context.request.path else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.simple_tag
def upload_limit() -> str:
    return str(settings.LIMITS.upload_bytes)
