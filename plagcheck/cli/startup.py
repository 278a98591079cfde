"""What commands that need the database do first."""

import logging
import os
import threading

import click
import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from plagcheck import data_folder

logger = logging.getLogger(__name__)


def load_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "plagcheck.settings")
    try:
        django.setup()
    except (ImproperlyConfigured, OSError) as error:
        raise click.ClickException(f"The configuration cannot be used: {error}") from error
    # Python's own reports of these would print the message, which may quote a student.
    logging.captureWarnings(True)
    threading.excepthook = lambda failure: logger.error("A thread failed.", exc_info=failure.exc_value)
    if settings.USES_SQLITE:
        data_folder.private_file(settings.DATABASES["default"]["NAME"])


def needs_migrating() -> bool:
    try:
        executor = MigrationExecutor(connection)
    except OperationalError as error:
        raise click.ClickException(f"The database cannot be reached: {error}") from error
    known = executor.loader.disk_migrations
    if any(key[0] == "plagcheck" and key not in known for key in executor.loader.applied_migrations):
        raise click.ClickException("The database belongs to a newer plagcheck. Upgrade this one.")
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate() -> None:
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        if needs_migrating():
            call_command("migrate", verbosity=0, skip_checks=True)


def open_database() -> None:
    """Load Django and bring the data folder's own database up to date.

    A database server is shared, so it is migrated only by `serve`, `restore` and `migrate`.
    """
    load_django()
    if settings.USES_SQLITE:
        migrate()
    elif needs_migrating():
        raise click.ClickException("The database is not up to date. Run `plagcheck migrate` first.")
