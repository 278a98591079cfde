"""Reading and writing files, cheaply enough to do it for a hundred thousand of them."""

import os
import shutil
from pathlib import Path

_READ_ONLY = os.O_RDONLY | getattr(os, "O_BINARY", 0)


def first_bytes(path: Path, count: int) -> bytes:
    """Up to `count` bytes from the start of a file, at a third of the cost of `open`."""
    descriptor = os.open(path, _READ_ONLY)
    try:
        data = os.read(descriptor, count)
        while len(data) < count and (more := os.read(descriptor, count - len(data))):
            data += more
        return data
    finally:
        os.close(descriptor)


def new_path(scratch: Path) -> Path:
    """A name of our own making, since an uploaded name is never used as a path."""
    return scratch / os.urandom(12).hex()


def ocr_available() -> bool:
    return shutil.which("tesseract") is not None
