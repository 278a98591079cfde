"""The folder that holds the database, the uploads and the secret key, for its owner's eyes only."""

import os
import secrets
from pathlib import Path

from filelock import FileLock

OWNER_ONLY_FOLDER = 0o700
OWNER_ONLY_FILE = 0o600


def private_folder(path: Path) -> Path:
    path.mkdir(mode=OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
    if path.stat().st_mode & 0o077:
        path.chmod(OWNER_ONLY_FOLDER)
    return path


def private_file(path: Path | str) -> None:
    """Make the file if it is missing. SQLite gives its journals the permissions of the database."""
    path = Path(path)
    if not path.exists():
        path.touch(mode=OWNER_ONLY_FILE)
    elif path.stat().st_mode & 0o077:
        path.chmod(OWNER_ONLY_FILE)


def sync_folder(path: Path) -> None:
    """Put a folder's list of names on disk. Windows does that by itself."""
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def secret_key(folder: Path) -> str:
    """The folder's key, made on first use."""
    path = folder / "secret.key"
    # Web and workers may start at the same moment.
    with FileLock(folder / "secret.lock", mode=OWNER_ONLY_FILE):
        private_file(path)
        if not path.stat().st_size:
            path.write_text(secrets.token_urlsafe(64), encoding="ascii")
        return path.read_text(encoding="ascii")
