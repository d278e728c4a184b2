"""A scripted stand-in for test JVMs. Tests are Python functions, and what a JVM would observe is worked out."""

import zlib
from collections import defaultdict
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import SimpleNamespace

from pitbridge.export.class_runs import run_class
from pitbridge.export.second_tries import with_failures_retried
from pitbridge.judging.facts import Facts, MutantLocation
from pitbridge.judging.judge import Alive, Judge
from pitbridge.judging.time_limits import PitLimit
from pitbridge.model.bitsets import bits_of, members, packed
from pitbridge.model.coverage import Coverage, Sharing
from pitbridge.model.hits import Hit, encode_hits
from pitbridge.model.trial import ORIGINAL, Ending, History, Loader, Reply, Result, Trial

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
    # Of each of its tests, where that is not as for the whole suite.
    seconds: float = 0


class Jvm:
    """What a scripted test can do."""

    def __init__(self, worker: "ScriptedWorker", trial: Trial) -> None:
        self.trial, self.worker, self.clean = trial, worker, worker.clean
        self.on = set(self.clean.mutants) if self.clean else {trial.mutant}
        # The project's static fields, by holder.
        aside = {} if trial.loader == Loader.THROWAWAY else worker.second_statics
        self.statics = aside if trial.loader.is_aside else worker.statics
        # State that pitbridge cannot see: a library's, the test instance's, and the machine's.
        self.library, self.instance, self.machine = worker.library, {}, worker.suite.machine
        self.defaults = worker.defaults
        self.changed_files, self.ending = [], Ending.FINISHED
        # A test may set these, to take longer or do more work than the others of its class.
        self.extra_seconds, self.turns = 0, 1
        self._open, self._initialising = [], []

    def value(self, original, mutated, mutant=0):
        """The instruction of a mutant."""
        if self.clean:
            is_probed = len(self.clean.mutants) > 1 or self.clean.observed
            is_noted = is_probed and mutant in (*self.clean.mutants, *self.clean.observed) and original != mutated
        else:
            is_noted = self.trial.watches_all or mutant in self.on
        if is_noted:
            hit = self._open[-1]["hits"][mutant]
            hit[:2] = hit[0] + 1, hit[1] + (original != mutated)
            if original != mutated:
                self._open[-1]["infected"] += [(holder, mutant) for holder in self._initialising]
        return mutated if mutant in self.on else original

    def read(self, holder=1, initialiser=None):
        self._open[-1]["reads"].add(holder)
        if initialiser and holder not in self.statics:
            self._initialising.append(holder)
            self.statics[holder] = self.statics[holder, "first"] = initialiser(self)
            self._initialising.pop()
        return self.statics.get(holder)

    def write(self, value, holder=1):
        has_changed, self.statics[holder] = self.read(holder) != value, value
        if has_changed:
            self._open[-1]["writes"][holder] = _digest(self.statics, holder)

    def set_default(self, value):
        self._open[-1]["defaults"]["locale"] = self.defaults["locale"] = value

    def delete_file(self, name):
        if not (self.clean and self.clean.exclusive):
            raise Ends(Ending.BLOCKED)
        self.changed_files.append(name)

    def run(self, group, test_class, names, results, parent=None):
        name = "" if parent is None else group.name

        def body():
            group.before(self)
            made = group.factory(self)
            for each_name, each in [*((_name_of(each), each) for each in group.tests), *made.items()]:
                if each_name in self.trial.skipped:
                    continue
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
        seen = {"hits": defaultdict(lambda: [0, 0]), "reads": set(), "writes": {}, "infected": [], "defaults": {}}
        self._open.append(seen)
        failure, earlier = "", len(results)
        try:
            body()
        except (AssertionError, KeyError) as error:
            failure = repr(error)
        except Ends as end:
            if self.clean or end.ending not in (Ending.LOOPED, Ending.SLOW):
                raise
            failure, self.ending = "EndlessLoop", end.ending
        self._open.pop()
        suite = self.worker.suite
        inner = sum(each.seconds for each in results[earlier:] if each.sharing is None)
        results.append(
            result._replace(
                failure=failure,
                seconds=inner or (suite.classes[result.test_class].seconds or suite.seconds) + self.extra_seconds,
                turns=self.turns,
                hits=encode_hits(Hit(mutant, *hit) for mutant, hit in sorted(seen["hits"].items())),
                entered=packed(bits_of(seen["reads"]) | 1),
                reads=packed(bits_of(seen["reads"])),
                writes=seen["writes"],
                infected_initialisers=seen["infected"],
                defaults=seen["defaults"],
            )
        )
        self.extra_seconds, self.turns = 0, 1


@dataclass
class ScriptedWorker:
    suite: "Suite"
    # The `CleanRun` that it serves, if it is no warm worker.
    clean: object = None
    history: History = field(default_factory=History)
    is_alive: bool = True
    project: str = ""
    statics: dict = field(default_factory=dict)
    second_statics: dict = field(default_factory=dict)
    library: dict = field(default_factory=dict)
    defaults: dict = field(default_factory=dict)
    trials: int = 0

    def run(self, trial: Trial) -> Reply:
        assert self.is_alive
        self.trials += 1
        if not self.clean:
            self.suite.trials.append(trial)
        self.defaults = self.defaults if trial.defaults is None else dict(trial.defaults)
        self.statics = {} if trial.loader == Loader.RENEWED else self.statics
        self.second_statics = {} if trial.loader == Loader.SECOND_RENEWED else self.second_statics
        jvm, results = Jvm(self, trial), []
        digests = {holder: _digest(jvm.statics, holder) for holder in members(trial.holders)}
        try:
            for test_class, names in trial.parts:
                jvm.instance, start = {}, len(results)
                jvm.run(self.suite.classes[test_class], test_class, names, results)
                if self.clean and any(map(self.clean.is_enough, results[start:])):
                    break
            ending = jvm.ending
        except Ends as end:
            loops_for_ever = self.clean and end.ending in (Ending.LOOPED, Ending.SLOW)
            ending, self.is_alive = Ending.OVERDUE if loops_for_ever else end.ending, False
        last_class = test_class if self.clean else ""
        return Reply(ending, results, digests=digests, changed_files=jvm.changed_files, last_class=last_class)

    def end(self) -> None:
        self.is_alive = False


class Suite:
    """Takes coverage in the build's order. It then stands in for the JVMs, with one warm worker at a time."""

    def __init__(self, *classes: Group, seconds=0.001, unwoven=(), methods=None, forks=False, jobs=1) -> None:
        """`methods` has the class and method of each mutant. With `forks`, each class has a JVM of its own."""
        self.classes = {each.name: each for each in classes}
        self.seconds, self.machine = seconds, {}
        self.trials, self.clean_runs = [], []
        self.forks = [[name] for name in self.classes] if forks else [list(self.classes)]
        self.files = SimpleNamespace(expect=lambda runs: None)
        methods = methods or [f"Subject.method{number}" for number in range(MUTANTS)]
        settings, runs = SimpleNamespace(environment={}, system_properties={}, secrets={}), []
        for number, fork in enumerate(self.forks):
            self.worker = ScriptedWorker(self)
            for name in fork:
                runs.append(run_class(self.worker, 0, settings, name, None, is_last=False)[0])
                runs[-1].fork = number
        self.coverage = Coverage(with_failures_retried(self, runs, len(methods)), len(methods))
        locations = [MutantLocation(each.partition(".")[0], each, str(n)) for n, each in enumerate(methods)]
        self.judge = Judge(Facts(self.coverage, locations, [PitLimit()], unwoven, jobs), self)
        self.trials, self.clean_runs = [], []

    @contextmanager
    def lend(self, suite):
        worker = self.worker = self.worker if self.worker.is_alive else ScriptedWorker(self)
        yield worker
        worker.is_alive &= not worker.history.must_retire

    def run_clean(self, run):
        self.clean_runs.append(run)
        results = []
        for parts in run.forks:
            reply = ScriptedWorker(self, run).run(Trial(parts, skipped=run.skipped))
            results += reply.results
            if reply.ending != Ending.FINISHED:
                break
        return reply._replace(results=results)

    def screened(self, mutant=0, earlier=None):
        alive = self.judge.unscreened(mutant, earlier)
        return self.judge.screen(mutant, alive, earlier) if alive.suites_left else alive

    def verdicts(self, *mutants, skips_screen=False):
        """Of the given mutants, or of all that are covered, judged together."""
        mutants = mutants or [each for each in range(MUTANTS) if len(self.coverage.of(each))]
        found = {}
        for mutant in () if skips_screen else mutants:
            screened = self.screened(mutant)
            if verdict := self.judge.try_alone(mutant, screened) if isinstance(screened, Alive) else screened:
                found[mutant] = verdict
        alive = [member for mutant in mutants if mutant not in found for member in self.judge.members(mutant)]
        while alive := [member for member in alive if member.mutant not in found]:
            for pool in self.judge.pools(alive):
                found |= {member.mutant: verdict for member, verdict in self.judge.confirm(pool)}
        return [found[mutant] for mutant in mutants]

    def statuses(self, *mutants, skips_screen=False):
        return [each.status for each in self.verdicts(*mutants, skips_screen=skips_screen)]

    def verdict(self, mutant=0):
        return self.verdicts(mutant)[0]

    def build_detects(self, mutant=0) -> bool:
        """The definition of a right verdict: all tests, in their order, in new JVMs."""
        run = SimpleNamespace(mutants=[mutant], observed=[], exclusive=True, as_built=True)
        run.is_enough = lambda result: False
        replies = [ScriptedWorker(self, run).run(Trial([(name, []) for name in fork])) for fork in self.forks]
        return any(each.ending != Ending.FINISHED or any(r.failure for r in each.results) for each in replies)

    def screened_on(self, mutant=0) -> list[str]:
        """The tests and groups that warm workers were asked for on the mutant, in their order."""
        trials = (trial for trial in self.trials if trial.mutant == mutant != ORIGINAL)
        return [name for trial in trials for test_class, names in trial.parts for name in names or [test_class]]

    @property
    def pools(self) -> list[tuple[list[int], list[str]]]:
        """The mutants and classes of each clean run."""
        return [(list(run.mutants), [name for fork in run.forks for name, _ in fork]) for run in self.clean_runs]

    @property
    def new_loaders(self) -> int:
        return sum(trial.loader not in (Loader.SAME, Loader.SECOND) for trial in self.trials)


def _name_of(test) -> str:
    return test.name if isinstance(test, Group) else test.__name__


def _names_in(group: Group) -> list[str]:
    return [
        group.name,
        *(name for each in group.tests for name in (_names_in(each) if isinstance(each, Group) else [each.__name__])),
    ]


def _digest(statics, holder) -> int:
    """0 is the state before any test."""
    value = statics.get(holder)
    return 0 if value == statics.get((holder, "first")) else zlib.crc32(repr(value).encode()) or 1
