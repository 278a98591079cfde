"""What commands that need the database do first."""

import os

import django
from django.conf import settings
from django.core.management import call_command
from filelock import FileLock


def load_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "plagcheck.settings")
    django.setup()


def migrate() -> None:
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        call_command("migrate", verbosity=0, skip_checks=True)


def open_database() -> None:
    """Load Django and bring the data folder's own database up to date.

    A database server is shared, so it is migrated only by `serve` and `migrate`.
    """
    load_django()
    if settings.USES_SQLITE:
        migrate()
