"""A whole school in one zip file, which either kind of database and storage can take back.

manifest.json        the migration that the rows belong to, and a checksum of every file
rows/TABLE.jsonl     the names of the columns, then one row a line
files/NAME           each stored file that a row refers to
"""

import hashlib
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from typing import IO, Any
from uuid import UUID

import orjson
from django.apps import apps as current_apps
from django.apps.registry import Apps
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone
from pydantic import BaseModel

from plagcheck import scratch
from plagcheck.errors import Refused
from plagcheck.models import Course, DocumentSet, Job, User
from plagcheck.models.jobs import BackupHold
from plagcheck.services import files, strays

APP = "plagcheck"
# These describe the running server, or point into Django's own tables, whose ids differ everywhere.
LEFT_OUT = {"backuphold", "heartbeat", "openwrite", "trash", "user_groups", "user_user_permissions"}
HOLD = timedelta(hours=1)  # how long a backup that was killed can delay deletions
ROWS_AT_ONCE = 500


class Manifest(BaseModel):
    made_at: str
    migration: str
    rows: dict[str, int] = {}  # by table
    checksums: dict[str, str] = {}  # by stored name
    missing: list[str] = []  # files that were already lost

    @property
    def summary(self) -> str:
        return f"{sum(self.rows.values())} rows and {len(self.checksums)} files"


def tables(apps: Apps) -> dict[str, type[Model]]:
    models = apps.get_app_config(APP).get_models(include_auto_created=True)
    return {name: model for model in models if (name := str(model._meta.model_name)) not in LEFT_OUT}


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it is at one moment. Unlike `atomic` on SQLite, this stops no writer."""
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ READ ONLY"
    connection.cursor().execute(f"BEGIN {mode}")
    try:
        yield
    finally:
        connection.cursor().execute("ROLLBACK")


def write(target: IO[bytes]) -> Manifest:
    [(_app, migration)] = MigrationLoader(None).graph.leaf_nodes(APP)
    manifest = Manifest(made_at=timezone.now().isoformat(), migration=migration)
    hold = BackupHold.objects.create(until=timezone.now() + HOLD)
    try:
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            with snapshot():
                for table, model in tables(current_apps).items():
                    manifest.rows[table] = write_rows(archive, table, model)
                set_ids: list[UUID] = list(DocumentSet.objects.values_list("id", flat=True))
                names = sorted(name for set_id in set_ids for name in strays.referred_to(set_id))
            for name in names:
                if hold.until - timezone.now() < HOLD / 2:
                    hold.until = timezone.now() + HOLD
                    hold.save()
                try:
                    manifest.checksums[name] = write_file(archive, name)
                except FileNotFoundError:
                    manifest.missing.append(name)
            archive.writestr("manifest.json", manifest.model_dump_json(indent=1))
    finally:
        hold.delete()
    return manifest


def write_rows(archive: zipfile.ZipFile, table: str, model: type[Model]) -> int:
    columns = [field.attname for field in model._meta.concrete_fields]
    count = 0
    with archive.open(f"rows/{table}.jsonl", "w", force_zip64=True) as member:
        member.write(orjson.dumps(columns) + b"\n")
        for row in model._base_manager.order_by("pk").values_list(*columns).iterator(ROWS_AT_ONCE):
            member.write(orjson.dumps(row) + b"\n")
            count += 1
    return count


def write_file(archive: zipfile.ZipFile, name: str) -> str:
    digest = hashlib.sha256()
    with default_storage.open(name) as source, archive.open(f"files/{name}", "w", force_zip64=True) as member:
        for chunk in source.chunks():
            digest.update(chunk)
            member.write(chunk)
    return digest.hexdigest()


def restore(source: IO[bytes]) -> Manifest:
    """Fill an empty, migrated database. The rows arrive last, and all at once or not at all."""
    if User.objects.exists() or Course.objects.exists():
        raise Refused("This database is in use. Restore into a new data folder or an empty database.")
    try:
        with zipfile.ZipFile(source) as archive:
            manifest = Manifest.model_validate_json(archive.read("manifest.json"))
            loader = MigrationLoader(None)
            if (APP, manifest.migration) not in loader.disk_migrations:
                raise Refused("This backup was made by a newer plagcheck. Upgrade, then restore it.")
            if archive.testzip():
                raise zipfile.BadZipFile
            restore_files(archive, manifest)
            # Load the rows into the tables as they were then, and migrate them like any others.
            call_command("migrate", APP, manifest.migration, verbosity=0, skip_checks=True)
            try:
                restore_rows(archive, manifest, loader.project_state((APP, manifest.migration)).apps)
            finally:
                call_command("migrate", verbosity=0, skip_checks=True)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError) as error:
        raise Refused("This file is damaged, or is not a plagcheck backup. No rows were restored.") from error
    Job.objects.filter(state=Job.State.RUNNING).update(state=Job.State.QUEUED)
    return manifest


def restore_files(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    entries = iter(manifest.checksums.items())
    while batch := list(islice(entries, 100)):
        with scratch.folder() as folder:
            paths = {name: folder / str(number) for number, (name, _checksum) in enumerate(batch)}
            for name, checksum in batch:
                with archive.open(f"files/{name}") as member, paths[name].open("wb") as copy:
                    shutil.copyfileobj(member, copy)
                if files.checksum(paths[name]) != checksum:
                    raise zipfile.BadZipFile
            files.store_all(paths)


@transaction.atomic
def restore_rows(archive: zipfile.ZipFile, manifest: Manifest, apps: Apps) -> None:
    """Foreign keys are checked at the commit, so the tables may come in any order."""
    models = tables(apps)
    for model in models.values():  # such as the invitation that a first start makes
        model._base_manager.all().delete()
    for table, model in models.items():
        rows = read_rows(archive, table, model)
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            model._base_manager.bulk_create(batch)
        if model._base_manager.count() != manifest.rows[table]:
            raise zipfile.BadZipFile
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def read_rows(archive: zipfile.ZipFile, table: str, model: type[Model]) -> Iterator[Model]:
    fields: dict[str, Any] = {field.attname: field for field in model._meta.concrete_fields}
    with archive.open(f"rows/{table}.jsonl") as member:
        columns = orjson.loads(next(member))
        for line in member:
            values = zip(columns, orjson.loads(line), strict=True)
            yield model(**{column: fields[column].to_python(value) for column, value in values})
