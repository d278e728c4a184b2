"""The verdicts of one command: taken from the journal where they stand, and otherwise run."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property, partial

from pitbridge.bytecode.equivalence import proof_for
from pitbridge.executors.build import BuildExecutor
from pitbridge.executors.executor import Executor, Record
from pitbridge.executors.pit import PitExecutor
from pitbridge.executors.warm import WarmExecutor
from pitbridge.judging.health import kills_to_repeat
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.mutants import file_and_line, mutant_at, mutant_rows
from pitbridge.model.settings import ExecutorKind
from pitbridge.model.verdict import (
    DETECTED,
    EQUIVALENT,
    LEFT_OPEN,
    REVOKED,
    UNCONFIRMED,
    Pending,
    Source,
    Status,
    Verdict,
)
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.export import Export
from pitbridge.store.hints import read_hints
from pitbridge.store.journal import Contents, Entry, Journal, read_journal
from pitbridge.text.figures import counted

_Stage = Callable[[Mapping[int, Verdict | None], Record], None]


class Verdicts:
    def __init__(self, workspace: Workspace, export: Export, jvms: TestJvms) -> None:
        chosen = workspace.settings.executor
        self.kind = ExecutorKind.PIT if export.manifest.fallback_reason and chosen == ExecutorKind.WARM else chosen
        self._workspace, self._export, self._jvms = workspace, export, jvms
        self._keys = export.mutants["key"].tolist()
        stored = Contents() if workspace.settings.fresh else read_journal(export.woven.folder)
        if stored.damaged_lines:
            lost = counted(stored.damaged_lines, "stored verdict")
            workspace.note(f"{lost} could not be read, and will be run again.")
        self._journal = Journal(export.woven.folder, stored)
        self._earlier = {
            number: entry.verdict
            for number, key in enumerate(self._keys)
            if (entry := stored.entries.get(key)) and entry.executor == self.kind
        }
        # By the mutant's number.
        self.known = {
            number: verdict if verdict.source == Source.PROVED else replace(verdict, source=Source.REUSED)
            for number, verdict in self._earlier.items()
            if verdict.status != Status.STARTED
        }
        self.judged_now: set[int] = set()
        # What `foresee` has found, in this run or an earlier one. Clusters are merged by it, so a mutant stays here
        # once it has its verdict. A second run then comes to the same plan, and has nothing to run.
        pending = stored.pending if self.kind == ExecutorKind.WARM and workspace.cluster is None else {}
        self.pending = {number: pending[key] for number, key in enumerate(self._keys) if key in pending}
        self._studied: set[int] = set()
        hints = read_hints(export.woven.folder) if self.kind == ExecutorKind.WARM else {}
        self._earlier = {number: hints[key] for number, key in enumerate(self._keys) if key in hints} | self._earlier

    @cached_property
    def executor(self) -> Executor:
        cluster = self._workspace.cluster
        if self.kind == ExecutorKind.WARM and cluster is None:
            return WarmExecutor(self._export, self._jvms, self._journal.tests)
        self._jvms.end_idle()
        if self.kind == ExecutorKind.WARM and cluster is not None:
            from pitbridge.executors.remote.executor import RemoteExecutor

            return RemoteExecutor(self._workspace, self._export, cluster, self._journal.tests)
        if cluster is not None:
            self._workspace.note("The mutants run on this machine, since a cluster runs only warm workers.")
        return (BuildExecutor if self.kind == ExecutorKind.BUILD else PitExecutor)(self._workspace, self._export)

    @property
    def flaky_tests(self) -> list[str]:
        return sorted(self._journal.tests.flaky)

    @property
    def seconds_by_test(self) -> dict[str, float]:
        """What each test has taken on this machine's warm workers."""
        return self._warm.judge.seconds_by_test() if self._warm else {}

    @property
    def _warm(self) -> WarmExecutor | None:
        """This machine's warm executor, once it has judged a mutant. Asking does not start one."""
        return self.executor if self.judged_now and isinstance(self.executor, WarmExecutor) else None

    def tally(self) -> tuple[int, int]:
        """How many mutants are undetected so far, of how many. Kills finish first, so unconfirmed ones count too.

        Those that need no screen are left out, since they all survive and all come first.
        """
        infects = self._export.mutants["infecting_tests"].to_numpy() != 0
        run = [each for each in list(self.known.values()) if each.source != Source.PROVED]
        alive = int(infects[list(self._warm.unfinished.unconfirmed)].sum()) if self._warm else 0
        return alive + sum(verdict.status not in DETECTED for verdict in run), alive + len(run)

    def settle(self, mutants: Iterable[int], task: str, gives_up: Callable[[], bool] | None = None) -> None:
        """Once it `gives_up`, this machine's warm executor leaves the rest without a verdict."""
        wanted, stage = self._to_run(mutants), None
        if wanted and gives_up and isinstance(executor := self.executor, WarmExecutor):
            stage = partial(executor.run, gives_up=gives_up)
        self._run(wanted, task, stage)
        while kills := self._revoke(self._kills_to_repeat()):
            self._run(dict.fromkeys(kills), "A test is flaky, so checking kills again")

    def leave_open(self, mutants: Iterable[int]) -> None:
        for mutant in set(mutants) - self.known.keys():
            self._keep(mutant, LEFT_OPEN)

    def were_left_open(self, mutants: Iterable[int]) -> bool:
        """Whether an earlier run has given up on all of these that have no verdict."""
        return all(self._earlier.get(each) == LEFT_OPEN for each in mutants if each not in self.known)

    def revoke_doubted_kills(self) -> None:
        """For a run that is cut short before it could check them again."""
        self._revoke([*(self._warm.judge.health.take_revoked() if self._warm else ()), *self._kills_to_repeat()])

    def screen(self, mutants: Iterable[int], task: str) -> set[int]:
        """As `settle`, but it returns the mutants that wait for a pool, and gives those no verdict."""
        wanted = self._to_run(mutants)
        if not wanted or not isinstance(executor := self.executor, WarmExecutor):
            self.settle(wanted, task)
            return set()
        self._run(wanted, task, executor.screen)
        return wanted.keys() & executor.unfinished.unconfirmed

    def foresee(self, mutants: Collection[int], task: str) -> dict[int, Verdict]:
        """Gives the quick verdicts, and guesses those of the `pending` mutants. `settle` goes on from there."""
        unscreened = self._to_run(each for each in mutants if each not in self.pending)
        if unscreened and isinstance(executor := self.executor, WarmExecutor):
            self._run(unscreened, task, executor.glance)
            found = {each: executor.unfinished.pending(each) for each in unscreened.keys() - self.known.keys()}
            self._journal.add_pending({self._keys[each]: left for each, left in found.items()})
            self.pending |= found
        # Guess that every undecided mutant survives, unless the screen all but killed it. Guessing too many survivors
        # only adds a few mutants to the sample, while guessing too few costs another run of all tests.
        return {
            each: Verdict(Status.KILLED) if self.pending[each] == Pending.SLOW_KILL else UNCONFIRMED
            for each in self.pending.keys() & mutants
        }

    def _kills_to_repeat(self) -> list[int]:
        return kills_to_repeat(self.known, self._journal.tests) if self.kind == ExecutorKind.WARM else []

    def _revoke(self, kills: list[int]) -> list[int]:
        for mutant in kills:
            self._keep(mutant, REVOKED)
        return kills

    def _to_run(self, mutants: Iterable[int]) -> dict[int, Verdict | None]:
        """Those without a verdict, each with its earlier one. An equivalent mutant gets its verdict here.

        The other executors run it all the same, and so can check the proofs.
        """
        wanted = [mutant for mutant in mutants if mutant not in self.known]
        unseen = [mutant for mutant in wanted if mutant not in self._studied] if self.kind == ExecutorKind.WARM else []
        self._studied.update(unseen)
        for row in mutant_rows(self._export.mutants.iloc[unseen]):
            if proof := proof_for(row, self._export.method_of(row)):
                self._keep(row["number"], Verdict(Status.SURVIVED, Source.PROVED, note=f"{EQUIVALENT} {proof}"))
        return {mutant: self._earlier.get(mutant) for mutant in wanted if mutant not in self.known}

    def _keep(self, mutant: int, verdict: Verdict) -> None:
        self._journal.add(Entry(self._keys[mutant], self.kind, verdict))
        self.known[mutant] = verdict

    def _run(self, mutants: dict[int, Verdict | None], task: str, stage: _Stage | None = None) -> None:
        if mutants:
            self._workspace.progress.begin(f"{task}: {counted(len(mutants), 'mutant')}", len(mutants))
            with self._workspace.phase("mutants"):
                (stage or self.executor.run)(mutants, self._record)
            self._journal.learn(self.executor.test_record)

    def _record(self, mutant: int, verdict: Verdict) -> None:
        self._journal.learn(self.executor.test_record)
        self._keep(mutant, verdict)
        self.judged_now.add(mutant)
        if verdict.changed_files:
            row = mutant_at(self._export.mutants, mutant)
            self._workspace.note(
                f"The mutant {row['key']} at {file_and_line(row)} changed or deleted "
                f"{', '.join(verdict.changed_files)}. pitbridge put that back."
            )
        self._workspace.progress.advance()
