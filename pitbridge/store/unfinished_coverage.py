"""`store/unfinished-coverage`: the test classes that had run when a budget or the user ended the coverage run."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from pitbridge.model.coverage import ClassRun, TestClass
from pitbridge.store import fingerprint
from pitbridge.store.files import digest_of_content
from pitbridge.store.stored_runs import fit_to_store
from pitbridge.store.woven import Woven

UNFINISHED_FORMAT = 2


class _Stored(Struct):
    format: int
    made_from: list[str]
    files_read: dict[str, str]
    runs: list[ClassRun]


class UnfinishedCoverage:
    def __init__(self, store: Path, project: Path, woven: Woven, global_inputs: Mapping[str, str]) -> None:
        self._file, self._project = store / "unfinished-coverage", project
        # Hits name mutants and methods by their numbers, so the code must be just the same.
        mutants = (digest_of_content(part / "characteristics.csv") for part in woven.parts)
        self._made_from = [*global_inputs.values(), *mutants, sha256(msgspec.json.encode(woven.code)).hexdigest()]

    def read(self) -> dict[TestClass, ClassRun]:
        """Nothing, if anything has changed since or the file is damaged."""
        try:
            stored = msgspec.msgpack.decode(self._file.read_bytes(), type=_Stored)
        except (OSError, ValueError):
            return {}
        is_same = (stored.format, stored.made_from) == (UNFINISHED_FORMAT, self._made_from)
        if not is_same or fingerprint.changed_files(stored.files_read, self._project):
            return {}
        return {(run.suite, run.test_class): run for run in stored.runs}

    def write(self, runs: Iterable[ClassRun]) -> None:
        passed = fit_to_store([run for run in runs if not run.failures])
        files = fingerprint.digests_of_files({name for run in passed for name in run.files_read}, self._project)
        self._file.write_bytes(msgspec.msgpack.encode(_Stored(UNFINISHED_FORMAT, self._made_from, files, passed)))

    def remove(self) -> None:
        self._file.unlink(missing_ok=True)
