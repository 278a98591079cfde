"""The folder that holds the database, the uploads and the secret key, for its owner's eyes only."""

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


def secret_key(folder: Path) -> str:
    """The folder's key, made on first use."""
    path = folder / "secret.key"
    with FileLock(folder / "secret.lock"):  # web and workers may start at the same moment
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=OWNER_ONLY_FILE)
            path.write_text(secrets.token_urlsafe(64), encoding="ascii")
        return path.read_text(encoding="ascii")
