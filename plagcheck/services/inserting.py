"""Saving thousands of new rows. `bulk_create` spends far longer on building its SQL than on running it."""

from collections.abc import Sequence

from django.db import connections, models

STORED_AS_THEY_ARE = (models.TextField, models.CharField, models.IntegerField, models.BooleanField)


def insert(rows: Sequence[models.Model]) -> None:
    """The rows are of one model and conflict with none. Call within a transaction.

    An id that the database assigns is not read back.
    """
    if not rows:
        return
    connection, meta = connections["default"], rows[0]._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = []
    for field in fields:
        values = [getattr(row, field.attname) for row in rows]
        if isinstance(field, models.JSONField):  # whose values cannot be hashed
            values = [field.get_db_prep_save(value, connection) for value in values]
        elif not isinstance(field, STORED_AS_THEY_ARE):
            prepared = {value: field.get_db_prep_save(value, connection) for value in set(values)}
            values = [prepared[value] for value in values]
        columns.append(values)
    quoted = connection.ops.quote_name
    names = ", ".join(quoted(str(field.column)) for field in fields)
    statement = f"INSERT INTO {quoted(meta.db_table)} ({names}) VALUES ({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(zip(*columns, strict=True)))
