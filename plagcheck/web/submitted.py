"""Small helpers for pages that hold several forms."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.forms import BaseForm

from plagcheck.errors import Refused


def cleaned(form: BaseForm) -> dict[str, Any]:
    """For a form of buttons and choices, which has nothing typed in it to show again."""
    if not form.is_valid():
        raise Refused(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
    return form.cleaned_data


@contextmanager
def refusals_shown_in(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Keeps what was typed, where the middleware would go back to an empty form."""
    try:
        yield
    except Refused as refusal:
        form.add_error(field, str(refusal))
