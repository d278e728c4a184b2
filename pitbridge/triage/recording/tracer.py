"""A worker JVM with the tracer attached, which records what each test does."""

from collections.abc import Callable, Mapping
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from pitbridge.jvms.tracer import with_tracer
from pitbridge.jvms.worker import Worker
from pitbridge.model.build import Build, Suite
from pitbridge.model.trial import Reply, Trial
from pitbridge.triage.recording.log import Call, Log, Record, Site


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
        self.worker = start(with_tracer(build, suite, self._log.path, hidesVerdicts=hides_verdicts))

    def run(self, trial: Trial) -> tuple[Reply, list[Recording]]:
        """If the JVM ends, the tests that it finished are still recorded, though the last may lack their verdicts."""
        reply = self.worker.run(trial)
        records = [_masked(each, self.worker.mask) for each in self._log.new_records()]
        failures = [result.failure for result in reply.results if result.sharing is None]
        pairs = zip(records, chain(failures, repeat("")), strict=False)
        return reply, [Recording(record, self._log.sites, failure) for record, failure in pairs]


def _masked(record: Record, mask: Callable[[str], str]) -> Record:
    calls = [Call(each.method, list(map(mask, each.arguments)), mask(each.result)) for each in record.calls]
    return replace(record, arguments=list(map(mask, record.arguments)), calls=calls, printed=mask(record.printed))
