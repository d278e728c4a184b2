"""Runs the mutants that are proved equivalent, which `reduce` never does. Exits with 1 if a test detects any."""

import argparse
import json
import os
import sys
from pathlib import Path

from projects import MAVEN_ARGUMENTS

from pitbridge.executors.warm import WarmExecutor
from pitbridge.explain.equivalents import equivalents_among
from pitbridge.export.values import with_all_values
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.mutants import is_covered, mutant_rows
from pitbridge.model.settings import Settings, Targets
from pitbridge.model.verdict import DETECTED, TestRecord, Verdict
from pitbridge.runtime.workspace import open_workspace
from pitbridge.store.export import require_export


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("out", type=Path, help="the output folder of `reduce`")
    arguments = parser.parse_args()
    project, out = arguments.project.resolve(), arguments.out.resolve()
    export = require_export(out, project)
    covered = list(mutant_rows(export.mutants[is_covered(export.mutants)]))
    proofs = equivalents_among(covered, export)
    verdicts: dict[int, Verdict] = {}
    targets = Targets(build_arguments=tuple(MAVEN_ARGUMENTS))
    with open_workspace(Settings(project, out, targets=targets, jobs=os.cpu_count() or 1)) as workspace:
        export = with_all_values(workspace, export)
        executor = WarmExecutor(export, TestJvms(workspace, export.woven), TestRecord())
        executor.run({each["number"]: None for each in covered if each["key"] in proofs}, verdicts.__setitem__)
    detected = [export.mutants["key"][number] for number, verdict in verdicts.items() if verdict.status in DETECTED]
    print(json.dumps({"project": project.name, "proved": len(proofs), "run": len(verdicts), "detected": detected}))
    sys.exit(1 if detected else 0)


if __name__ == "__main__":
    main()
