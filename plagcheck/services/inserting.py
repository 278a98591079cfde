"""Saving thousands of new rows. `bulk_create` spends far longer on building its SQL than on running it."""

from collections.abc import Sequence

from django.db import connections, models

STORED_AS_THEY_ARE = (models.TextField, models.CharField, models.IntegerField, models.BooleanField)


def insert(rows: Sequence[models.Model]) -> None:
    """The rows are of one model, have their ids and conflict with none. Call within a transaction."""
    if not rows:
        return
    connection, meta = connections["default"], rows[0]._meta
    columns = []
    for field in meta.concrete_fields:
        values = [getattr(row, field.attname) for row in rows]
        if not isinstance(field, STORED_AS_THEY_ARE):
            prepared = {value: field.get_db_prep_save(value, connection) for value in set(values)}
            values = [prepared[value] for value in values]
        columns.append(values)
    quoted = connection.ops.quote_name
    names = ", ".join(quoted(str(field.column)) for field in meta.concrete_fields)
    statement = f"INSERT INTO {quoted(meta.db_table)} ({names}) VALUES ({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(zip(*columns, strict=True)))
