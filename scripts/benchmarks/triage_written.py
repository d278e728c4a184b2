"""Faults in real projects, whose own hand-written tests are the executions.

Triage must not see which tests fail. So a failed assertion is noted apart, the test goes on, and nothing is recorded
inside an assertion. An exception that the project's own code throws stays visible, as it would to a user.
"""

from __future__ import annotations

import pickle
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from projects import MAVEN_ARGUMENTS, SMALL, Project, assemble
from triage_seeding import SEED, Fate, Fault, Run, Seeded, Seeder, fails

from pitbridge.export.finish import finish_export
from pitbridge.export.start import start_export
from pitbridge.model.settings import Settings, Targets
from pitbridge.runtime.workspace import open_workspace
from pitbridge.selection.priorities import priorities

DRAWN_SHARE = 0.06


def faults(work: Path, share: float, fates: Counter[str]) -> Iterator[Fault]:
    for project in SMALL:
        folder = work / "written" / project.name
        files = record(project, work, folder, share * DRAWN_SHARE)
        original: Run = pickle.loads((folder / "original").read_bytes())
        for file in sorted(files):
            seeded: Seeded = pickle.loads(file.read_bytes())
            fates[seeded.fate] += 1
            if seeded.fate == Fate.FAULT:
                run = list((original | seeded.changed).values())
                # A test that threw after a failed assertion may have been cut short by it, which would give it away.
                revealing = [
                    number
                    for number, each in enumerate(run)
                    if fails(each) and not (each.failure and each.record.assertion_failed)
                ]
                throws = any(each.failure for each in run)
                yield Fault(project.name, file.name, run, list(original.values()), revealing, throws)


def record(project: Project, work: Path, folder: Path, drawn_share: float) -> list[Path]:
    """Seeds that share of the project's mutants. Returns the file of each."""
    if (done := folder / f"done-{drawn_share:g}").exists():
        return [folder / "runs" / key for key in done.read_text().split()]
    (folder / "runs").mkdir(parents=True, exist_ok=True)
    source = work / project.name
    if not (source / "target" / "test-classes").exists():
        assemble(project, work)
    settings = Settings(source, folder / "export", targets=Targets(build_arguments=tuple(MAVEN_ARGUMENTS)))
    with open_workspace(settings) as workspace:
        export, pool = finish_export(start_export(workspace))
        pool.end_idle()
        seeder = Seeder(workspace, export, folder / "original")
        keys = export.mutants["key"]
        drawn = np.flatnonzero(priorities(keys, [SEED])[0] / 2.0**64 < drawn_share).tolist()
        files = [folder / "runs" / keys[mutant] for mutant in drawn]
        for mutant, file in zip(drawn, files, strict=True):
            if not file.exists():
                file.write_bytes(pickle.dumps(seeder.seed(mutant)))
    done.write_text("\n".join(file.name for file in files))
    return files
