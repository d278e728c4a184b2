"""A worker that has the tracer, and so tells what each test did."""

import json
from collections.abc import Callable, Iterable, Mapping
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from pitbridge.jvms.worker import Worker
from pitbridge.model.build import Build, Suite
from pitbridge.model.trial import Reply, Trial
from pitbridge.runtime.java import jar
from pitbridge.triage.recording.log import Log, Record, Site


class Recording(NamedTuple):
    record: Record
    sites: Mapping[int, Site]
    # Empty if the test passed.
    failure: str


class TracedWorker:
    def __init__(
        self, build: Build, suite: Suite, start: Callable[[Suite], Worker], files: Path, *, hides_verdicts: bool = False
    ) -> None:
        """`files` is the stem of this worker's own files. `hides_verdicts` lets tests go on past failed assertions."""
        self._log = Log(files.with_suffix(".jsonl"))
        settings = {
            "log": str(self._log.path),
            "projectClasses": _classes_in(each for module in build.modules for each in module.classes),
            "testClasses": _classes_in(each for module in build.modules for each in module.test_classes),
            "hidesVerdicts": hides_verdicts,
        }
        files.with_suffix(".json").write_text(json.dumps(settings), encoding="utf-8")
        tracer = [f"-Xbootclasspath/a:{jar('tracer')}", f"-javaagent:{jar('tracer')}={files.with_suffix('.json')}"]
        self.worker = start(replace(suite, jvm_arguments=[*tracer, *suite.jvm_arguments]))

    def run(self, trial: Trial) -> tuple[Reply, list[Recording]]:
        """If the JVM ends, the tests that it finished are still recorded, though the last may lack their verdicts."""
        reply = self.worker.run(trial)
        records = list(self._log.new_records())
        failures = [result.failure for result in reply.results if result.sharing is None]
        pairs = zip(records, chain(failures, repeat("")), strict=False)
        return reply, [Recording(record, self._log.sites, failure) for record, failure in pairs]


def _classes_in(folders: Iterable[str]) -> list[str]:
    return [
        path.relative_to(folder).with_suffix("").as_posix()
        for folder in folders
        for path in Path(folder).rglob("*.class")
    ]
