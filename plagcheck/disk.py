"""Running out of disk space, which must end in a clear message and lose nothing."""

import errno
import shutil

from django.conf import settings
from django.utils.translation import gettext_lazy as _

IS_FULL = _("The server's disk is full. Ask an administrator to free some space, then try again.")

# Uploads and jobs stop short of the last bytes, so that the database can still record verdicts.
RESERVE = 32 * 2**20


def has_room(size: int = 0) -> bool:
    return bool(shutil.disk_usage(settings.DATA_DIR).free >= size + RESERVE)


def require_room(size: int = 0) -> None:
    if not has_room(size):
        raise OSError(errno.ENOSPC, "No space left on device")


def ran_out(error: BaseException | None) -> bool:
    """Whether the error, or one that led to it, says that a disk is full."""
    return error is not None and (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(error, "sqlstate", None) == "53100"  # PostgreSQL's disk_full
        or ran_out(error.__cause__ or error.__context__)
    )
