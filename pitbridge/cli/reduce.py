"""`pitbridge reduce` and `pitbridge merge`."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
from cyclopts import Parameter

from pitbridge.cli import values
from pitbridge.cli.common import present, settings_for, tell
from pitbridge.cli.options import (
    AMOUNT,
    GATES,
    METHODS,
    OUTPUT,
    RUNNING,
    Amount,
    Budget,
    Drawing,
    Gates,
    Margin,
    MethodName,
    Output,
    Project,
    Reports,
    Running,
    Targeting,
    option,
)
from pitbridge.commands.opening import open_project
from pitbridge.commands.request import Request, Shard
from pitbridge.export.start import StartedExport, start_export
from pitbridge.runtime.errors import ExitCode, NothingToJudge, OutOfTime, UsageError
from pitbridge.runtime.processes import Stopped
from pitbridge.runtime.workspace import Workspace
from pitbridge.selection.options import Method
from pitbridge.store.accepted import read_accepted

if TYPE_CHECKING:
    from pitbridge.since.git import Edits

SURVIVOR_SEARCH_SHARE = 0.4


def reduce(
    project: Project = Path(),
    /,
    *,
    margin: Margin = None,
    amount: Amount = Amount(),
    budget: Budget = None,
    find_survivors: Annotated[bool, option(AMOUNT, "Then run the likeliest survivors: 40% more mutants.")] = False,
    gates: Gates = Gates(),
    since: Annotated[str | None, option(GATES, "Judge only what changed since this Git branch or commit.")] = None,
    targeting: Targeting = Targeting(),
    output: Output = Output(),
    reports: Reports = Reports(),
    explain: Annotated[bool, option(OUTPUT, "Trace tests, to say in the reports why each survivor lives.")] = False,
    running: Running = Running(),
    shard: Annotated[str | None, option(RUNNING, "Run part K/N of the mutants, for `pitbridge merge`.")] = None,
    method: MethodName = Method.BALANCED,
    drawing: Drawing = Drawing(),
    audit: Annotated[int, option(METHODS, "Check this many verdicts against the project's own build.")] = 0,
) -> int:
    """Give the project's mutation score, with a 95% interval.

    Arguments after -- go to Maven or Gradle. Any option can also stand in the project's pitbridge.toml.
    """
    limits = gates.limits()
    if since is not None and limits.ratchet:
        cause = "--ratchet compares whole projects, and --since scores only the changed lines"
        raise UsageError(cause, "Give one of them. --no-ratchet overrules pitbridge.toml.")
    goal = amount.goal(margin, budget is not None, None if limits.ignores_accepted else limits.score)
    if (since is not None or limits.survivors is not None) and goal.share is None and goal.margin is None:
        goal = replace(goal, share=1.0)
    if audit < 0:
        raise UsageError(f"--audit is {audit}", "Give the number of verdicts to check, such as 50.")
    search = SURVIVOR_SEARCH_SHARE if find_survivors else 0.0
    request = Request(
        drawing.selection(method), goal, limits, search, audit, gates.baseline, reports.formats(), explain
    )
    part = None if shard is None else _checked_shard(values.shard(shard), request)
    settings = settings_for(project, output, running, targeting, None if budget is None else values.seconds(budget))
    # A mistake in this file should not wait until the run is over.
    read_accepted(settings.project)
    with open_project(settings) as workspace:
        edits = None if since is None else _edits(since, workspace)
        try:
            if edits is not None and not any(each.is_real for each in edits.sources):
                others = ", ".join(edits.others[:3])
                what = f"No source file changed (only {others})" if others else "Nothing changed"
                raise NothingToJudge(f"{what} since {since}.")
            started = start_export(workspace)
            if part is not None:
                return _reduce_shard(started, request, edits, part, output)
            from pitbridge.commands import reduce as command

            scored = command.reduce(started, request, edits)
        except NothingToJudge as nothing:
            return _nothing_to_judge(nothing, workspace, request, edits, output)
        except (Stopped, OutOfTime) as ending:
            error = ending if isinstance(ending, OutOfTime) else OutOfTime()
            if limits.has_gate:
                error.exit_code = ExitCode.GATE_UNDECIDED
            raise error from None
    return present(scored, output)


def merge(
    *folders: Annotated[Path, Parameter(help="The output folder of each shard.")],
    project: Project = Path(),
    gates: Gates = Gates(),
    output: Output = Output(),
    reports: Reports = Reports(),
) -> int:
    """Join the shards of one run into its result, and apply the gate."""
    from pitbridge.commands.merge import merge_shards
    from pitbridge.commands.score import score_once

    if not folders:
        raise UsageError("no shard was given", "Give the output folder of each shard.")
    request = Request(limits=gates.limits(), baseline=gates.baseline, formats=reports.formats())
    with open_project(settings_for(project, output)) as workspace:
        scored = score_once(workspace, request, merge_shards(folders, workspace.settings.project))
    return present(scored, output)


def _checked_shard(shard: Shard, request: Request) -> Shard:
    """Gates are left to `merge`, so one pitbridge.toml can serve both commands."""
    if request.goal.share is None or request.goal.budgeted:
        cause = "shards cannot agree on when to stop, so they take neither a margin nor a budget"
        raise UsageError(cause, "Give --shard together with --share or --all.")
    if request.find_survivors or request.audit or request.explain:
        raise UsageError("a shard runs only its part of the plan", "Leave out --find-survivors, --audit and --explain.")
    return shard


def _edits(reference: str, workspace: Workspace) -> "Edits":
    from pitbridge.since.git import edits_since

    return edits_since(reference, workspace.settings.project, workspace.settings.out)


def _reduce_shard(started: StartedExport, request: Request, edits: "Edits | None", shard: Shard, output: Output) -> int:
    from pitbridge.commands.shard import reduce_shard

    record = reduce_shard(started, request, edits, shard)
    text = f"Shard {shard} has judged its {len(record.mutants):,} mutants. `pitbridge merge` gives the score."
    tell(output, text, msgspec.to_builtins(record))
    return ExitCode.DONE


def _nothing_to_judge(
    nothing: NothingToJudge, workspace: Workspace, request: Request, edits: "Edits | None", output: Output
) -> int:
    from pitbridge.commands.outputs import write_empty_outputs

    summary = write_empty_outputs(workspace, request, edits, nothing)
    tell(output, str(nothing), asdict(summary))
    return ExitCode.GATE_UNDECIDED if nothing.is_open and request.limits.has_gate else ExitCode.DONE
