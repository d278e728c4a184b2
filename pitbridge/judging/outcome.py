"""What a worker's reply shows: which tests were seen to pass, and which one is to blame for a failure."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from pitbridge.judging.time_limits import Cost
from pitbridge.model.bitsets import bits, packed, union
from pitbridge.model.coverage import NO_GROUP, Coverage
from pitbridge.model.hits import Hits, single_hit
from pitbridge.model.trial import Ending, Reply, Result


@dataclass
class Outcome:
    ending: Ending
    # The test or group that the first failure is put down to, and that failure's text.
    failed: int | None = None
    failure: str = ""
    # Those that were seen to run and to pass. A group is here even if only some of its tests were asked for.
    passed: dict[int, Result] = field(default_factory=dict)
    # Those whose failure does not count.
    ignored: set[int] = field(default_factory=set)
    # Groups that must run whole to show anything: a test was not found, or what failed was not asked for.
    must_run_whole: set[int] = field(default_factory=set)
    infected: bool = False
    entered: int = 0
    cost: Cost = field(default_factory=Cost)
    # Of single tests, whether they passed or not.
    seconds_by_test: dict[int, float] = field(default_factory=dict)
    state_left: Mapping[int, int] = field(default_factory=dict)
    saw_all_state: bool = True
    # One bit for each holder in `state_left` that another class's initialiser has used.
    inputs_of_initialisers: int = 0
    had_new_context: bool = False
    # The holders whose initialisers the mutant infected.
    initialised: set[int] = field(default_factory=set)
    leaked_threads: int = 0
    # The mutant left a thread running, where these tests do not.
    has_new_leak: bool = False
    changed_files: Sequence[str] = ()

    @property
    def all_passed(self) -> bool:
        return self.ending == Ending.FINISHED and self.failed is None

    def unseen(self, tests: Sequence[int]) -> list[int]:
        return [test for test in tests if test not in self.passed and test not in self.ignored]


def read_reply(reply: Reply, tests: Sequence[int], coverage: Coverage, can_kill: Callable[[int], bool]) -> Outcome:
    """`tests` are those that were asked for, in their order."""
    outcome = Outcome(
        reply.ending,
        state_left=reply.state_left,
        saw_all_state=reply.saw_all_state,
        inputs_of_initialisers=bits(reply.inputs_of_initialisers),
        had_new_context="context:" in reply.uses,
        leaked_threads=reply.leaked_threads,
        changed_files=reply.changed_files,
    )
    suite = coverage.tests[tests[0]].suite
    passes: defaultdict[int, list[Result]] = defaultdict(list)
    for result in reply.results:
        number = coverage.numbers.get((suite, result.test_class, result.name or result.test_class))
        outcome.entered |= bits(result.entered)
        outcome.initialised.update(holder for holder, _ in result.infected_initialisers)
        outcome.infected |= bool((hit := single_hit(result.hits)) and hit.infections)
        if not result.name:
            outcome.cost = Cost(outcome.cost.seconds + result.seconds, outcome.cost.turns + result.turns)
        elif number is not None and result.sharing is None:
            outcome.seconds_by_test[number] = outcome.seconds_by_test.get(number, 0) + result.seconds
        if not result.failure:
            if number is not None:
                outcome.passed[number] = result
                passes[number].append(result)
        elif number is not None and (not can_kill(number) or _is_dropped(result, suite, coverage)):
            outcome.ignored.add(number)
        elif number is not None and _is_check_of_a_part(number, tests, outcome, coverage):
            outcome.must_run_whole.add(number)
        elif outcome.failed is None and not _is_dropped(result, suite, coverage):
            outcome.failed, outcome.failure = _blamed(result, number, tests, coverage), result.failure
            if not coverage.runs_whole(tests, outcome.failed):
                outcome.must_run_whole.add(outcome.failed)
    outcome.passed |= {number: _merged(results) for number, results in passes.items() if len(results) > 1}
    if outcome.failed is None and reply.ending != Ending.FINISHED:
        outcome.failed = next(iter(outcome.unseen(tests)), tests[-1])
    # A test whose name varies is found only by running its group.
    outcome.must_run_whole |= {coverage.group_of[test] for test in outcome.unseen(tests)} - {NO_GROUP}
    return outcome


def _merged(results: list[Result]) -> Result:
    """Tests with the same name count as one, as they do in coverage. The cases of a TestNG method are such."""
    return results[-1]._replace(
        seconds=sum(each.seconds for each in results),
        hits=Hits.decode(*(each.hits for each in results)).summed_by_mutant().encode(),
        entered=packed(union(bits(each.entered) for each in results)),
        writes={holder: digest for each in results for holder, digest in each.writes.items()},
        kept={holder: digest for each in results for holder, digest in each.kept.items()},
    )


def _is_dropped(result: Result, suite: int, coverage: Coverage) -> bool:
    """It fails without any mutant, and runs only because its whole group does."""
    name = f"{result.test_class}.{result.name}" if result.name else result.test_class
    whole = coverage.numbers.get((suite, result.test_class, result.test_class))
    return whole is not None and name in coverage.run_of(whole).failures


def _is_check_of_a_part(group: int, tests: Sequence[int], outcome: Outcome, coverage: Coverage) -> bool:
    """The group failed after only some of its tests had run, and the build never runs it so."""
    has_run_any = any(each in outcome.passed or each in outcome.ignored for each in coverage.inside(group))
    return has_run_any and not coverage.runs_whole(tests, group)


def _blamed(result: Result, number: int | None, tests: Sequence[int], coverage: Coverage) -> int:
    """What to run again to see the same failure."""
    suite = coverage.tests[tests[0]].suite
    if number is None:
        # Its name varies, or only the mutant produces it.
        whole = coverage.numbers[suite, result.test_class, result.test_class]
        return coverage.numbers.get((suite, result.test_class, result.group), whole)
    if coverage.runs_whole(tests, number):
        return number
    # A group's set-up failed, and any one of its tests sets that off.
    return next((test for test in tests if test in coverage.inside(number)), number)
