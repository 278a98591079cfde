"""Files on a local disk or a volume."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from plagcheck import data_folder, disk


class DurableStorage(FileSystemStorage):
    """Once `save` returns, the file survives a power cut. Until then, its name shows no part of it."""

    def _save(self, name: str, content: "File[Any]") -> str:
        disk.require_room(content.size)
        target = Path(self.path(name))
        make_folder(target.parent)
        descriptor, partial = tempfile.mkstemp(dir=target.parent, suffix=".partial")
        try:
            with os.fdopen(descriptor, "wb") as stream:
                shutil.copyfileobj(content, stream)
                stream.flush()
                os.fsync(descriptor)
            Path(partial).replace(target)
        except BaseException:
            Path(partial).unlink(missing_ok=True)
            raise
        data_folder.sync_folder(target.parent)
        return name


def make_folder(path: Path) -> None:
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(mode=data_folder.OWNER_ONLY_FOLDER, exist_ok=True)
        data_folder.sync_folder(path.parent)
