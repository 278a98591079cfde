"""Files on a local disk or a volume."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage

from plagcheck import data_folder, disk


class DurableStorage(FileSystemStorage):
    """Once `save` or `take` returns, the file survives a power cut."""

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

    def take(self, paths: Mapping[str, Path]) -> None:
        """Save {name: path}. A file in the data folder gets a second name, which spares copying it."""
        disk.require_room()
        ours = f"{settings.DATA_DIR}{os.sep}"
        folders = {folder: Path(self.path(folder)) for folder in {name.rpartition("/")[0] for name in paths}}
        for folder in folders.values():
            make_folder(folder)
        linked = []
        for name, path in paths.items():
            target = folders[name.rpartition("/")[0]] / name.rpartition("/")[2]
            if str(path).startswith(ours) and link(path, target):
                linked.append(target)
            else:
                with path.open("rb") as stream:
                    self.save(name, File(stream))
        for target in linked:
            descriptor = os.open(target, os.O_RDWR)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
        for folder in folders.values():
            data_folder.sync_folder(folder)


def link(path: Path, target: Path) -> bool:
    try:
        path.chmod(data_folder.OWNER_ONLY_FILE)
        os.link(path, target)
    except OSError:  # another file system, one without links, or a name that an earlier attempt took
        return False
    return True


def make_folder(path: Path) -> None:
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(mode=data_folder.OWNER_ONLY_FOLDER, exist_ok=True)
        data_folder.sync_folder(path.parent)
