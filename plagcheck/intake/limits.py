"""How much intake takes on."""

import os
from dataclasses import dataclass, fields

MB = 1024**2
GB = 1024**3


@dataclass(frozen=True, slots=True)
class Limits:
    """Each field can be set by the variable PLAGCHECK_MAX_ followed by its name in capitals."""

    file_bytes: int = 100 * MB
    upload_bytes: int = 2 * GB
    unpacked_bytes: int = 8 * GB
    files: int = 100_000
    zip_depth: int = 3
    words: int = 2_000_000
    read_seconds: int = 120  # for one file, and again for each page that goes through OCR
    read_bytes: int = 2 * GB  # of memory

    @classmethod
    def from_environment(cls) -> "Limits":
        chosen = {}
        for field in fields(cls):
            if value := os.environ.get(variable(field.name), "").strip():
                if not value.isdecimal() or int(value) < 1:
                    raise ValueError(f"{variable(field.name)} must be a whole number above 0, not {value!r}.")
                chosen[field.name] = int(value)
        return cls(**chosen)


def variable(field: str) -> str:
    return f"PLAGCHECK_MAX_{field.upper()}"


def size_in_words(size: int) -> str:
    for unit, name in ((GB, "GB"), (MB, "MB"), (1024, "KB")):
        if size >= unit:
            return f"{size / unit:.4g} {name}"
    return f"{size} bytes"
