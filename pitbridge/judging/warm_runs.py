"""Runs tests on a warm worker, and keeps that worker fit for the next mutant."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from enum import Enum, auto

from pitbridge.judging.jvms import Jvms, Worker
from pitbridge.judging.knowledge import Knowledge
from pitbridge.judging.outcome import Outcome, OutcomeReader
from pitbridge.model.coverage import NO_GROUP
from pitbridge.model.trial import ORIGINAL, Ending, History, Loader, Reply, Trial

# A worker is replaced once it has leaked more threads than this. The limit is high, because each closed application
# context can leak ten threads, and a new worker must start its context from cold.
MOST_LEAKED_THREADS = 600
# A library or a thread may keep a class loader alive, and only a new JVM frees that.
MOST_LOADERS, LOADERS_OF_A_CONTEXT = 400, 15
# A test that takes longer is not run on the original first. If a mutant then spoils the worker, a control shows it.
LONGEST_WARM_UP_SECONDS = 0.2
_SIGN_OF_A_FAILED_CONTEXT = "ApplicationContext"


class Remedy(Enum):
    COLLECTION = auto()
    NEW_CONTEXTS = auto()
    NEW_LOADER = auto()
    NEW_WORKER = auto()


class WarmRuns(ExitStack):
    """For one mutant in one suite. A worker is taken when it is first needed, and replaced if it dies."""

    def __init__(self, known: Knowledge, jvms: Jvms, suite: int) -> None:
        super().__init__()
        self._known, self._jvms, self._suite = known, jvms, suite
        self._worker: Worker | None = None
        self._has_garbage = self.is_impatient = self.has_lost_a_worker = self.has_used_a_throwaway = False
        self.changed_files: list[str] = []

    @property
    def history(self) -> History:
        return self._alive().history

    def warm_up(self, tests: Sequence[int]) -> None:
        """Runs those on the original that would run some code for the first time in this worker.

        What is kept from a first call, such as a static field or a bean, would otherwise carry a mutant to the next.
        """
        known, history, cold = self._known, self.history, []
        if history.is_spoilt:
            history.warm_methods, history.warm_classes = 0, set()
        methods, classes = history.warm_methods, set(history.warm_classes)
        if history.has_spoilt_contexts:
            classes -= {known.coverage.tests[test].test_class for test in tests if known.coverage.in_context(test)}
        for test in known.coverage.singles(list(tests)):
            is_cold = known.coverage.tests[test].test_class not in classes or known.footprint(test) & ~methods
            if is_cold and (known.coverage.in_context(test) or known.order.seconds([test]) < LONGEST_WARM_UP_SECONDS):
                cold.append(test)
                methods |= known.footprint(test)
                classes.add(known.coverage.tests[test].test_class)
        if cold:
            self.on_original(known.with_steps(cold))
            history.warm_methods, history.warm_classes = methods, classes

    def remedies(self, tests: Sequence[int]) -> Iterator[Remedy]:
        """Ever dearer ways to undo what a mutant has left in the worker. Each is applied before it is yielded."""
        self._has_garbage = True
        yield Remedy.COLLECTION
        if self._use_contexts(tests):
            self.history.has_spoilt_contexts = True
            yield Remedy.NEW_CONTEXTS
        self.history.is_spoilt = True
        yield Remedy.NEW_LOADER
        self._alive().end()
        yield Remedy.NEW_WORKER

    def on_mutant(self, mutant: int, tests: Sequence[int], loader: Loader = Loader.SAME, holders: int = 0) -> Outcome:
        outcome = self._run(tests, mutant, loader, holders)
        self.has_used_a_throwaway |= loader.is_aside and loader.is_new
        if mutant in self._known.facts.unwoven:
            # Nothing records such a mutant, so it is taken to have run.
            outcome.effects[mutant].update(tests)
        return outcome

    def on_original(self, tests: Sequence[int], loader: Loader = Loader.SAME, holders: int = 0) -> Outcome:
        return self._run(tests, ORIGINAL, loader, holders)

    def _run(self, tests: Sequence[int], mutant: int, loader: Loader, holders: int = 0) -> Outcome:
        """A test whose name varies, or that its runner cannot pick out, is found only by running its group."""
        coverage = self._known.coverage
        outcome = self._run_once(tests, mutant, loader, holders)
        end = len(coverage.tests) if outcome.failed is None else coverage.first_in[coverage.class_of(outcome.failed)]
        lost = {coverage.group_of[test] for test in outcome.unseen(tests) if test < end} - {NO_GROUP}
        if not lost:
            return outcome
        self._known.health.found_only_whole.update(lost)
        return self._run(coverage.outermost([*tests, *lost]), mutant, loader, holders)

    def _run_once(self, tests: Sequence[int], mutant: int, loader: Loader, holders: int) -> Outcome:
        known, worker = self._known, self._alive()
        coverage, health = known.coverage, known.health
        if loader == Loader.SECOND and not worker.history.has_second_loader:
            loader = Loader.SECOND_RENEWED
        if worker.history.is_spoilt and not loader.is_aside:
            loader = Loader.RENEWED if loader in (Loader.SAME, Loader.RENEWED) else Loader.THROWAWAY
        runs = [coverage.runs[run] for run in set(coverage.run_of_test[list(tests)].tolist())]
        excused = set(health.unfit)
        has_excuses = any(run.failures for run in runs) or any(coverage.runs_whole(tests, each) for each in excused)
        trial = Trial(
            known.parts(tests),
            known.limits.warm_on_original(tests)
            if mutant == ORIGINAL
            else known.limits.warm_on_mutant(tests, loader, self.is_impatient, known.order.seconds(tests)),
            mutant,
            loader,
            defaults=known.state.defaults_before(tests[0]),
            holders=holders,
            stops_at_failure=mutant != ORIGINAL and not has_excuses,
            may_call_directly=True,
            collects_garbage=self._has_garbage,
            closes_contexts=self._use_contexts(tests) and (loader != Loader.SAME or worker.history.has_spoilt_contexts),
            resources=coverage.resources_of(tests),
        )
        reply, self._has_garbage = worker.run(trial), False
        reader = OutcomeReader(coverage, tests, lambda test: health.can_kill(test) and test not in excused)
        for result in reply.results:
            reader.add(result)
        outcome = reader.finish(reply)
        outcome.in_new_loader = loader.is_new or loader.is_aside or worker.history.was_renewed
        if loader == Loader.SAME or loader.is_aside:
            known.order.learn_from(outcome, tests, on_mutant=mutant != ORIGINAL)
        health.note_warm_passes(outcome.passed_in_full(tests))
        known.count_seconds(outcome, of_classes=False)
        self.changed_files += [file for file in outcome.changed_files if file not in self.changed_files]
        self._keep_history(worker.history, trial, tests, reply, outcome)
        return outcome

    def _keep_history(
        self, history: History, trial: Trial, tests: Sequence[int], reply: Reply, outcome: Outcome
    ) -> None:
        is_kept = trial.loader in (Loader.SAME, Loader.RENEWED)
        history.last_control = tests if trial.mutant == ORIGINAL and is_kept and outcome.all_passed else ()
        if trial.loader.is_new:
            history.loaders += LOADERS_OF_A_CONTEXT if self._use_contexts(tests) else 1
        if self._use_contexts(tests):
            history.has_spoilt_contexts = not is_kept or _SIGN_OF_A_FAILED_CONTEXT in outcome.failure
        history.has_spoilt_contexts |= trial.loader == Loader.RENEWED and not trial.closes_contexts
        if trial.loader == Loader.RENEWED:
            history.is_spoilt, history.was_renewed = False, True
            history.warm_methods, history.warm_classes = 0, set()
        if trial.loader in (Loader.SECOND, Loader.SECOND_RENEWED):
            # A run that was broken off may have left an initialiser half done. An unwoven mutant leaves no record.
            is_unknown = outcome.ending != Ending.FINISHED or trial.mutant in self._known.facts.unwoven
            history.has_second_loader = not (is_unknown or outcome.infected_initialiser)
        if not trial.loader.is_aside:
            history.is_spoilt |= outcome.infected_initialiser
        history.leaked_threads = max(history.leaked_threads + reply.leaked_threads, 0)
        history.must_retire |= (
            reply.left_busy_thread
            or outcome.ending == Ending.NOT_VIABLE
            or "OutOfMemoryError" in outcome.failure
            or history.loaders > MOST_LOADERS
            or history.leaked_threads > MOST_LEAKED_THREADS
        )

    def _use_contexts(self, tests: Sequence[int]) -> bool:
        return any(map(self._known.coverage.in_context, tests))

    def _alive(self) -> Worker:
        if self._worker is None or not self._worker.is_alive:
            self.has_lost_a_worker = self._worker is not None
            self._worker = self.enter_context(self._jvms.lend(self._suite))
        return self._worker
