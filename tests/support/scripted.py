"""A scripted stand-in for workers. Tests are Python functions, and what a worker would observe is worked out."""

import zlib
from collections import defaultdict
from collections.abc import Callable
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field

from pitbridge.export.class_runs import run_class
from pitbridge.judging.judge import Facts, Judge
from pitbridge.judging.order import MutantLocation
from pitbridge.judging.time_limits import PitLimit
from pitbridge.model.bitsets import bits_of, packed
from pitbridge.model.coverage import JVM_DEFAULTS, Coverage, Sharing
from pitbridge.model.hits import Hit, encode_hits
from pitbridge.model.trial import ORIGINAL, Ending, History, Reply, Result, Trial

MUTANTS = 3


class Ends(Exception):
    """Raised by a test to end its trial, as a hang or a crash does."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


@dataclass
class Group:
    """A test class, or a group inside one. Each test is a function of a `Jvm`, and has that function's name."""

    name: str
    tests: list["Callable | Group"]
    sharing: Sharing = Sharing.NOTHING
    before: Callable = lambda jvm: None
    after: Callable = lambda jvm: None
    # Gives further tests, by name.
    factory: Callable = lambda jvm: {}
    # Asked for a test that it does not have, it makes up one that fails.
    rejects_unknown_names: bool = False


class Jvm:
    """What a scripted test can do."""

    def __init__(self, worker: "ScriptedWorker", trial: Trial) -> None:
        self.trial, self.worker = trial, worker
        self.mutant = trial.mutant
        # The project's static fields, by holder.
        self.statics = {} if trial.in_new_loader else worker.statics
        # State that pitbridge cannot see: a library's, the test instance's, and the machine's.
        self.library, self.instance, self.machine = worker.library, {}, worker.suite.machine
        self.changed_files, self.ending, self.leaked_threads = [], Ending.FINISHED, 0
        self._open, self._initialising = [], []

    def value(self, original, mutated, mutant=0):
        """The instruction of a mutant."""
        if self.trial.watches_all or (mutant == self.mutant and not self.worker.is_timing):
            hit = self._open[-1]["hits"][mutant]
            hit[:3] = hit[0] + 1, hit[1] + (original != mutated), _digest((hit[2], original)) >> 1
            if original != mutated:
                self._open[-1]["infected"] += [(holder, mutant) for holder in self._initialising]
        return mutated if mutant == self.mutant else original

    def read(self, holder=1, initialiser=None):
        self._open[-1]["reads"].add(holder)
        if initialiser and holder not in self.statics:
            self._initialising.append(holder)
            self.statics[holder] = initialiser(self)
            self._initialising.pop()
            if not self.trial.in_new_loader:
                self.worker.snapshots[holder, 0] = self.statics[holder]
        return self.statics.get(holder)

    def write(self, value, holder=1):
        if self.read(holder) != value:
            self._open[-1]["writes"][holder] = _digest(value) if value is not None else 0
        self.statics[holder] = value
        if self.trial.keeps_state and value is not None:
            self.worker.snapshots[holder, _digest(value)] = value

    def set_default(self, value):
        self._open[-1]["writes"][JVM_DEFAULTS] = _digest(value)
        self.library["default"] = self.worker.snapshots[JVM_DEFAULTS, _digest(value)] = value

    def delete_file(self, name):
        if not self.trial.exclusive:
            raise Ends(Ending.BLOCKED)
        self.changed_files.append(name)

    def run(self, group, test_class, names, results, parent=None):
        name = "" if parent is None else group.name

        def body():
            group.before(self)
            made = group.factory(self)
            for each_name, each in [*((_name_of(each), each) for each in group.tests), *made.items()]:
                if isinstance(each, Group) and (not names or not set(names).isdisjoint(_names_in(each))):
                    self.run(each, test_class, [] if each_name in names else names, results, name)
                elif not isinstance(each, Group) and (not names or each_name in names):
                    self._observed(lambda each=each: each(self), Result(test_class, each_name, name), results)
            if group.rejects_unknown_names and not set(names) <= {*_names_in(group), *made}:
                results.append(Result(test_class, "initializationError", name, failure="No tests found"))
            self.is_filtered = bool(names)
            group.after(self)

        self._observed(body, Result(test_class, name, parent or "", group.sharing), results)

    def _observed(self, body, result, results):
        self._open.append(
            seen := {"hits": defaultdict(lambda: [0, 0, 0]), "reads": set(), "writes": {}, "infected": []}
        )
        failure = ""
        try:
            body()
        except (AssertionError, KeyError) as error:
            failure = repr(error)
        except Ends as end:
            if end.ending != Ending.LOOPED:
                raise
            failure, self.ending = "EndlessLoop", end.ending
        self._open.pop()
        hits = encode_hits(Hit(mutant, *hit) for mutant, hit in sorted(seen["hits"].items()))
        reads, seconds = packed(bits_of(seen["reads"] - {JVM_DEFAULTS})), self.worker.suite.seconds
        known = {"failure": failure, "seconds": seconds, "turns": 1, "hits": hits, "reads": reads}
        if self.trial.keeps_state:
            written = {each: self.statics[each] if each else self.library["default"] for each in seen["writes"]}
            known["kept"] = {holder: 0 if value is None else _digest(value) for holder, value in written.items()}
        results.append(
            result._replace(**known, entered=b"\1", writes=seen["writes"], infected_initialisers=seen["infected"])
        )


@dataclass
class ScriptedWorker:
    suite: "Suite"
    is_timing: bool = False
    history: History = field(default_factory=History)
    is_alive: bool = True
    project: str = ""
    statics: dict = field(default_factory=dict)
    library: dict = field(default_factory=dict)
    snapshots: dict = field(default_factory=dict)
    trials: int = 0

    def run(self, trial: Trial) -> Reply:
        assert self.is_alive
        self.trials += 1
        self.suite.log.append((self, trial))
        jvm, results = Jvm(self, trial), []
        default = self.library.get("default")
        if trial.defaults is not None:
            self.library["default"] = self.snapshots.get((JVM_DEFAULTS, trial.defaults))
        try:
            for test_class, names in trial.parts:
                jvm.instance = {}
                jvm.run(self.suite.classes[test_class], test_class, names, results)
            ending = jvm.ending
        except Ends as end:
            ending = end.ending
            self.is_alive = ending == Ending.SLOW
        if trial.defaults is not None or trial.mutant != ORIGINAL:
            self.library["default"] = default
        left = {holder: digest for result in results for holder, digest in result.writes.items()}
        return Reply(
            ending, results, state_left=left, changed_files=jvm.changed_files, leaked_threads=jvm.leaked_threads
        )

    def restore(self, digests):
        self.statics |= {holder: self.snapshots.get((holder, digest)) for holder, digest in digests.items()}
        return digests

    def end(self) -> None:
        self.is_alive = False


class Suite:
    """Takes coverage in the build's order, and then lends one warm worker after another."""

    def __init__(self, *classes: Group, seconds=0.001, unwoven=(), is_parallel=False, self_contained=False) -> None:
        self.classes = {each.name: each for each in classes}
        self.seconds, self.machine, self.log = seconds, {}, []
        self.worker = ScriptedWorker(self)
        self.coverage = Coverage([run_class(self.worker, 0, name) for name in self.classes], MUTANTS)
        locations = [MutantLocation("Subject", "Subject.method()")] * MUTANTS
        self.judge = Judge(
            Facts(self.coverage, locations, [PitLimit()], unwoven, is_parallel, self_contained),
            lambda _: nullcontext(self),
        )
        self.new_jvms = 0
        self.log.clear()

    def warm(self, optimising=False):
        if not self.worker.is_alive:
            self.worker = ScriptedWorker(self)
        return self.worker

    @contextmanager
    def fresh(self, optimising=False, timing=ORIGINAL):
        self.new_jvms += 1
        yield ScriptedWorker(self, is_timing=timing != ORIGINAL)

    def verdict(self, mutant=0):
        verdict = self.judge.verdict(mutant)
        if self.worker.history.must_retire:
            self.worker.end()
        return verdict

    def build_detects(self, mutant=0) -> bool:
        """The definition of a right verdict: all tests, in their order, in a new JVM."""
        reply = ScriptedWorker(self).run(Trial([(name, []) for name in self.classes], mutant=mutant, exclusive=True))
        return reply.ending != Ending.FINISHED or any(result.failure for result in reply.results)

    def run_on(self, mutant=0) -> list[str]:
        """The tests and groups that were asked for on the mutant, in their order."""
        trials = (trial for _, trial in self.log if trial.mutant == mutant)
        return [name for trial in trials for test_class, names in trial.parts for name in names or [test_class]]

    @property
    def new_loaders(self) -> int:
        return sum(trial.in_new_loader for _, trial in self.log)


def _name_of(test) -> str:
    return test.name if isinstance(test, Group) else test.__name__


def _names_in(group: Group) -> list[str]:
    return [
        group.name,
        *(name for each in group.tests for name in (_names_in(each) if isinstance(each, Group) else [each.__name__])),
    ]


def _digest(value) -> int:
    return zlib.crc32(repr(value).encode()) or 1
