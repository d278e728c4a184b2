"""How many mutants get an exact span, and whether their patches do what the mutants do.

    python scripts/benchmarks/spans.py PROJECT... [--patches 300] [--jobs 2]

Each project needs the output of `pitbridge reduce --all` in target/pitbridge. The patches are drawn from all of the
projects' mutants together. Each is applied to a copy with `git apply`, and judged by `mvn test`.
"""

from __future__ import annotations

import argparse
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from projects import MAVEN, MAVEN_ARGUMENTS

from pitbridge.commands.lookup import stored_verdicts
from pitbridge.explain.diffs import patch_of
from pitbridge.explain.spans.locator import Locator
from pitbridge.model.mutants import file_and_line, mutant_rows
from pitbridge.model.settings import DEFAULT_OUT
from pitbridge.model.verdict import DETECTED
from pitbridge.store.export import require_export

SEED = 1
# A patch need not keep to a project's style, and the first failure settles it.
TEST = [MAVEN, "-B", "-q", *MAVEN_ARGUMENTS, "-Dspring-javaformat.skip", "-Dcheckstyle.skip", "-Djacoco.skip", "test"]
FAIL_FAST = "-Dsurefire.skipAfterFailureCount=1"


class Patch(NamedTuple):
    project: Path
    name: str
    # Empty for a mutant that has none.
    text: bytes
    is_detected: bool


def patches_of(project: Path) -> list[Patch]:
    export = require_export(project / DEFAULT_OUT, project)
    locator, verdicts, patches, spans = Locator(export, project), stored_verdicts(export), [], 0
    for mutant in mutant_rows(export.mutants):
        span, text, encoding = locator.locate(mutant).span, b"", export.encoding_of(mutant["number"])
        spans += span is not None
        if span and span.replacement is not None:
            source = (project / mutant["source_path"]).read_bytes().decode(encoding, "surrogateescape")
            text = patch_of(span, source, mutant["source_path"]).encode(encoding, "surrogateescape")
        name = f"{project.name} {mutant['key']} {file_and_line(mutant)}"
        patches.append(Patch(project, name, text, verdicts[mutant["number"]].status in DETECTED))
    print(f"{project.name}: {spans:,} of {len(patches):,} mutants have a span", flush=True)
    return patches


def build(folder: Path, seconds: float | None) -> str:
    """Returns "passed", "failed" or "does not compile"."""
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen([*TEST, FAIL_FAST], cwd=folder, stdout=log, stderr=log, start_new_session=True)
        try:
            code = process.wait(seconds)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            return "failed"
        log.seek(0)
        return "passed" if code == 0 else "failed" if b"maven-surefire-plugin" in log.read() else "does not compile"


def judge(patches: list[Patch]) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    for project in dict.fromkeys(patch.project for patch in patches):
        with tempfile.TemporaryDirectory() as work:
            copy = shutil.copytree(project, Path(work, project.name), ignore=shutil.ignore_patterns("target"))
            started = time.monotonic()
            if build(copy, None) != "passed":
                sys.exit(f"The tests of {project} fail without any patch.")
            limit = 2 * (time.monotonic() - started) + 30
            for patch in (each for each in patches if each.project == project):
                outcome = "has no patch"
                if patch.text:
                    subprocess.run(["git", "apply"], input=patch.text, cwd=copy, check=True, capture_output=True)
                    outcome = build(copy, limit)
                    subprocess.run(["git", "apply", "-R"], input=patch.text, cwd=copy, check=True, capture_output=True)
                agrees = outcome == ("failed" if patch.is_detected else "passed")
                outcomes[f"agrees: {outcome}" if agrees else outcome] += 1
                print(f"{'ok  ' if agrees else 'DIFF'} {patch.name}: {outcome}", flush=True)
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--patches", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    patches = [patch for project in arguments.projects for patch in patches_of(project.resolve())]
    drawn = random.Random(SEED).sample(patches, arguments.patches)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        shares = pool.map(judge, (drawn[job :: arguments.jobs] for job in range(arguments.jobs)))
        print(dict(sum(shares, Counter[str]())))


if __name__ == "__main__":
    main()
