"""What commands do alike, before and after their work."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pitbridge.build_tools.project import require_project
from pitbridge.cli.options import Output, Running, Targeting
from pitbridge.model.settings import DEFAULT_OUT, Settings, Targets
from pitbridge.runtime.errors import UsageError
from pitbridge.store.last_targets import with_last_targets

if TYPE_CHECKING:
    from pitbridge.commands.outputs import ScoredRun


def settings_for(
    project: Path,
    output: Output,
    running: Running | None = None,
    targeting: Targeting | None = None,
    budget: float | None = None,
) -> Settings:
    """A command with `targeting` builds the project."""
    folder = (project.parent if project.is_file() else project).resolve()
    if not folder.is_dir():
        raise UsageError(f"there is no folder {project}", "Give the project's folder, or run pitbridge inside it.")
    if targeting is not None and targeting.described is None:
        require_project(folder)
    running = running or Running()
    return Settings(
        project=folder,
        out=(output.out or folder / DEFAULT_OUT).resolve(),
        jobs=running.job_count(),
        targets=targeting.targets() if targeting else Targets(),
        executor=running.executor,
        fresh=running.fresh,
        scheduler=running.scheduler,
        budget=budget,
        described=targeting.described if targeting else None,
    )


def with_last_options(settings: Settings) -> tuple[Settings, list[str]]:
    """Also returns notes on what was taken over."""
    targets, withheld = with_last_targets(settings.out / "store", settings.targets)
    return replace(settings, targets=targets), list(_inherited(settings.targets, targets, withheld))


def _inherited(given: Targets, merged: Targets, withheld: list[str]) -> Iterator[str]:
    taken = [
        name.replace("_", " ") + ("" if value is True else f" {' '.join(value)}")
        for name, value in asdict(merged).items()
        if value != getattr(given, name)
    ]
    if taken:
        yield f"As in the last run: {'; '.join(taken)}."
    if withheld:
        yield (
            f"The last run had build arguments with values, which are never stored: {'…, '.join(withheld)}…. "
            "Without them the build may differ, so give them again after --."
        )


def tell(output: Output, text: str, data: object) -> None:
    print(json.dumps(data, indent=2) if output.json else text)


def present(scored: ScoredRun, output: Output) -> int:
    if output.json:
        tell(output, "", asdict(scored.report.summary))
    else:
        from pitbridge.reports.terminal import show_result

        show_result(scored.report, scored.files)
    if scored.report.summary.lacks_most_verdicts:
        next_step = "Put right what their notes in results.csv name, and run the same command again."
        print(f"error: most mutants got no verdict, so the score says little\n{next_step}", file=sys.stderr)
    return scored.exit_code
