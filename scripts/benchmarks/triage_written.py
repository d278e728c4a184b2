"""Faults in real projects, whose own hand-written tests are the executions."""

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


def faults(work: Path, fates: Counter[str]) -> Iterator[Fault]:
    for project in SMALL:
        folder = work / "written" / project.name
        if not (folder / "done").exists():
            record(project, work, folder)
        original: Run = pickle.loads((folder / "original").read_bytes())
        for file in sorted((folder / "runs").iterdir()):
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


def record(project: Project, work: Path, folder: Path) -> None:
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
        for mutant in np.flatnonzero(priorities(keys, [SEED])[0] / 2.0**64 < DRAWN_SHARE).tolist():
            if not (file := folder / "runs" / keys[mutant]).exists():
                file.write_bytes(pickle.dumps(seeder.seed(mutant)))
    (folder / "done").touch()
