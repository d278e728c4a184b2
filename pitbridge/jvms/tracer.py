"""Test JVMs that have the tracer. Its other end is the tracer's Agent.java."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pitbridge.jvms.worker import Worker
from pitbridge.model.build import Build, Suite
from pitbridge.model.trace import Trace
from pitbridge.model.trial import Ending, Trial
from pitbridge.runtime.java import jar


class WatchedSite(Struct, rename="camel"):
    """A mutant's instruction."""

    follows_comparison: bool
    # The name of the method that it calls, if any.
    callee: str


def with_tracer(build: Build, suite: Suite, log: Path, **settings: object) -> Suite:
    settings |= {
        "log": str(log),
        "projectClasses": _classes_in(each for module in build.modules for each in module.classes),
        "testClasses": _classes_in(each for module in build.modules for each in module.test_classes),
    }
    file = log.with_suffix(".json")
    file.write_text(json.dumps(settings), encoding="utf-8")
    tracer = [f"-Xbootclasspath/a:{jar('tracer')}", f"-javaagent:{jar('tracer')}={file}"]
    return replace(suite, jvm_arguments=[*tracer, *suite.jvm_arguments])


class WatchingWorker:
    """Follows one mutant's instruction in each trial, whether or not that mutant is switched on."""

    def __init__(
        self,
        build: Build,
        suite: Suite,
        start: Callable[[Suite], Worker],
        files: Path,
        sites: Mapping[int, WatchedSite],
    ) -> None:
        self._log = files.with_suffix(".trace")
        self.worker = start(with_tracer(build, suite, self._log, watched=msgspec.to_builtins(sites)))

    def run(self, trial: Trial, mutant: int) -> Trace | None:
        """None unless a test ran and all passed."""
        self._log.write_text(str(mutant), encoding="utf-8")
        reply = self.worker.run(trial)
        has_run = any(result.sharing is None for result in reply.results)
        if reply.ending != Ending.FINISHED or not has_run or any(result.failure for result in reply.results):
            return None
        return msgspec.json.decode(self._log.read_bytes(), type=Trace)


def _classes_in(folders: Iterable[str]) -> list[str]:
    return [
        path.relative_to(folder).with_suffix("").as_posix()
        for folder in folders
        for path in Path(folder).rglob("*.class")
    ]
