"""A private folder for logs and job files. These can hold passwords, and an output folder ends up in CI caches."""

import hashlib
import os
import shutil
import tempfile
from pathlib import Path
from types import TracebackType
from typing import Self


class Scratch:
    """Whoever makes one holds a lock for its `owner`, so any other of that owner was left by an earlier command."""

    def __init__(self, owner: Path) -> None:
        prefix = f"pitbridge-{hashlib.sha256(os.fsencode(owner)).hexdigest()[:12]}-"
        for earlier in Path(tempfile.gettempdir()).glob(f"{prefix}*"):
            shutil.rmtree(earlier, ignore_errors=True)
        self.folder = Path(tempfile.mkdtemp(prefix=prefix)).resolve()
        # A message points to one of them.
        self.keeps_logs = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        if not (self.keeps_logs or (isinstance(error, Exception) and str(self.folder) in str(error))):
            shutil.rmtree(self.folder, ignore_errors=True)
