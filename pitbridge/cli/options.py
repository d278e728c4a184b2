"""The options, in the groups in which `--help` shows them and commands share them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Group, Parameter

from pitbridge.cli import values
from pitbridge.model.limits import Limits
from pitbridge.model.settings import ExecutorKind, Targets
from pitbridge.reports.formats import Format
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.machine import usual_job_count
from pitbridge.selection.options import Goal, Method, Selection
from pitbridge.store.summary_file import is_of_a_change

MOST_JOBS = 512
AMOUNT = Group("How much to run", sort_key=1)
GATES = Group("Gates and changes", sort_key=2)
TARGETS = Group("Which mutants and tests", sort_key=3)
OUTPUT = Group("Output", sort_key=4)
RUNNING = Group("How to run", sort_key=5)
METHODS = Group("Methods and research", sort_key=6)


def option(group: Group, help: str, **more: Any) -> Parameter:
    return Parameter(group=group, help=help, **more)


BuildArguments = Annotated[tuple[str, ...], Parameter(show=False, allow_leading_hyphen=True)]
Project = Annotated[Path, Parameter(help="The project's folder. Default: the current one.")]
Budget = Annotated[str | None, option(AMOUNT, "End within this time, such as 5m. Alone, run as much as fits.")]
Margin = Annotated[str | None, option(AMOUNT, "Run until the 95% interval is within this many points. Default: 2.")]
MethodName = Annotated[Method, option(METHODS, "How mutants are clustered. Default: balanced.")]


@Parameter(name="*")
@dataclass(frozen=True)
class Amount:
    share: Annotated[str | None, option(AMOUNT, "Run this share of the covered mutants, such as 25%.")] = None
    all: Annotated[bool, option(AMOUNT, "Run every covered mutant, for the exact score.", negative=())] = False

    def goal(self, margin: str | None = None, budgeted: bool = False, fail_under: float | None = None) -> Goal:
        if [self.share is not None, margin is not None, self.all].count(True) > 1:
            raise UsageError("more than one of --share, --margin and --all was given", "Give just one of them.")
        share = 1.0 if self.all else None if self.share is None else values.share(self.share)
        return Goal(share, None if margin is None else values.points(margin, "--margin"), budgeted, fail_under)


@Parameter(name="*")
@dataclass(frozen=True)
class Gates:
    fail_under: Annotated[str | None, option(GATES, "Exit with 1 if the score is below this.")] = None
    fail_under_strength: Annotated[str | None, option(GATES, "The same for the score of the covered mutants.")] = None
    fail_under_in: Annotated[tuple[str, ...], option(GATES, "The same for a module or package: core=85.")] = ()
    max_survivors: Annotated[int | None, option(GATES, "Exit with 1 if more mutants survive or have no test.")] = None
    baseline: Annotated[Path | None, option(GATES, "Say how the score moved since the result in this folder.")] = None
    ratchet: Annotated[bool, option(GATES, "Exit with 1 if the score has dropped against --baseline.")] = False
    ignore_accepted: Annotated[bool, option(GATES, "Leave accepted survivors out of the gates on scores.")] = False

    def __post_init__(self) -> None:
        if self.max_survivors is not None and self.max_survivors < 0:
            raise UsageError(f"--max-survivors is {self.max_survivors}", "Give 0 or more.")
        if self.baseline is not None and not (self.baseline / "results.csv").is_file():
            cause = f"{self.baseline} holds no results.csv"
            raise UsageError(cause, "Give --baseline the output folder of an earlier `pitbridge reduce`.")
        if self.ratchet and (self.baseline is None or is_of_a_change(self.baseline)):
            next_step = "Give --baseline the output folder of a run on the main branch, without --since."
            raise UsageError("--ratchet needs the score of the whole project to compare with", next_step)

    def limits(self) -> Limits:
        strength = self.fail_under_strength
        return Limits(
            score=None if self.fail_under is None else values.threshold(self.fail_under, "--fail-under"),
            strength=None if strength is None else values.threshold(strength, "--fail-under-strength"),
            parts=tuple(dict(map(values.named_threshold, self.fail_under_in)).items()),
            survivors=self.max_survivors,
            ratchet=self.ratchet,
            ignores_accepted=self.ignore_accepted,
        )


@Parameter(name="*")
@dataclass(frozen=True)
class Targeting:
    classes: Annotated[tuple[str, ...], option(TARGETS, "Mutate only these, such as com.acme.*", name="--class")] = ()
    exclude: Annotated[tuple[str, ...], option(TARGETS, "Do not mutate these classes.")] = ()
    exclude_tests: Annotated[tuple[str, ...], option(TARGETS, "Do not run these test classes.")] = ()
    exclude_methods: Annotated[tuple[str, ...], option(TARGETS, "Do not mutate these methods, such as toString.")] = ()
    avoid_calls_to: Annotated[tuple[str, ...], option(TARGETS, "Do not mutate lines that call these packages.")] = ()
    test_task: Annotated[tuple[str, ...], option(TARGETS, "Also run these tests: failsafe, or a task of Gradle.")] = ()
    mutators: Annotated[tuple[str, ...], option(TARGETS, "PIT's operators or groups, such as STRONGER.")] = ()
    pit_mutants: Annotated[bool, option(TARGETS, "Exactly PIT's mutants, also in code that no person wrote.")] = False
    skip_failing_tests: Annotated[bool, option(TARGETS, "Go on without tests that fail with no mutant.")] = False
    build_arguments: BuildArguments = ()
    described: Annotated[Path | None, Parameter(show=False)] = None

    def targets(self) -> Targets:
        return Targets(
            classes=values.globs(self.classes),
            excluded_classes=values.globs(self.exclude),
            excluded_tests=values.globs(self.exclude_tests),
            mutators=tuple(name.upper() for name in values.names(self.mutators)),
            skip_failing_tests=self.skip_failing_tests,
            build_arguments=self.build_arguments,
            excluded_methods=values.globs(self.exclude_methods),
            avoided_calls=values.packages(self.avoid_calls_to),
            test_tasks=tuple(name for name in values.names(self.test_task) if name != "test"),
            pit_mutants=self.pit_mutants,
        )


@Parameter(name="*")
@dataclass(frozen=True)
class Output:
    out: Annotated[Path | None, option(OUTPUT, "For results and stored verdicts. Default: target/pitbridge.")] = None
    json: Annotated[bool, option(OUTPUT, "Print one JSON object in place of the text.")] = False


@Parameter(name="*")
@dataclass(frozen=True)
class Reports:
    format: Annotated[
        tuple[str, ...], option(OUTPUT, f"Reports beside the HTML one: {', '.join(list(Format)[1:])}.")
    ] = ()

    def formats(self) -> tuple[Format, ...]:
        wanted = [name.lower() for name in values.names(self.format)]
        if unknown := [name for name in wanted if name not in list(Format)]:
            raise UsageError(f"there is no format named {unknown[0]}", f"Choose from {', '.join(Format)}.")
        return Format.HTML, *map(Format, wanted)


@Parameter(name="*")
@dataclass(frozen=True)
class Running:
    jobs: Annotated[int | None, option(RUNNING, "How many JVMs run side by side. Default: one for each core.")] = None
    fresh: Annotated[bool, option(RUNNING, "Reuse nothing from earlier runs.")] = False
    executor: Annotated[
        ExecutorKind, option(RUNNING, "Warm workers (the default), PIT's own JVMs, or the project's own build.")
    ] = ExecutorKind.WARM
    scheduler: Annotated[str | None, option(RUNNING, "Run the mutants on the Dask cluster at this address.")] = None

    def __post_init__(self) -> None:
        if self.scheduler and self.executor != ExecutorKind.WARM:
            raise UsageError("a cluster runs only warm workers", "Leave out --executor or --scheduler.")

    def job_count(self) -> int:
        if self.jobs is None:
            return usual_job_count()
        if not 1 <= self.jobs <= MOST_JOBS:
            raise UsageError(f"--jobs is {self.jobs}", f"Give a number from 1 to {MOST_JOBS}.")
        return self.jobs


@Parameter(name="*")
@dataclass(frozen=True)
class Drawing:
    seed: Annotated[int, option(METHODS, "Draws other representatives. Default: 1.")] = Selection.seed
    leave_out: Annotated[
        tuple[str, ...], option(METHODS, "Cluster without this characteristic, such as distance.")
    ] = ()
    radius: Annotated[float, option(METHODS, "For fcm: a cluster's reach. Default: 0.5.")] = Selection.radius
    fuzzifier: Annotated[float, option(METHODS, "For fcm: how far clusters overlap. Default: 2.")] = Selection.fuzzifier

    def selection(self, method: Method) -> Selection:
        return Selection(method, self.seed, values.names(self.leave_out), self.radius, self.fuzzifier)
