"""A plain format for stored arrays: a JSON header, then the arrays, which are read back without a copy."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

VERSION = 1  # of the engine: raise it whenever the same texts would give other hashes, vectors or findings


def pack(kind: str, facts: object, arrays: Sequence[NDArray[Any]]) -> bytes:
    layout = [[array.dtype.str, len(array)] for array in arrays]
    header = json.dumps({"kind": kind, "version": VERSION, "facts": facts, "arrays": layout}).encode()
    header += b" " * (-len(header) % 8)  # keeps the arrays aligned
    return b"".join([len(header).to_bytes(8, "little"), header, *(array.tobytes() for array in arrays)])


def unpack(kind: str, data: bytes | memoryview) -> tuple[Any, list[NDArray[Any]]]:
    """Raises ValueError if the data is damaged, of another kind, or from another version of the engine."""
    position = 8 + int.from_bytes(data[:8], "little")
    header = json.loads(bytes(data[8:position]))
    if not isinstance(header, dict) or (header.get("kind"), header.get("version")) != (kind, VERSION):
        raise ValueError(f"This is not {kind} data of engine version {VERSION}.")
    arrays = []
    for dtype, size in header["arrays"]:
        arrays.append(np.frombuffer(data, dtype, size, position))
        position += arrays[-1].nbytes
    return header["facts"], arrays
