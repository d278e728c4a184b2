"""Runs pitbridge, with no configuration, on published projects that it was not built around."""

from __future__ import annotations

import argparse
import json
import subprocess
from pathlib import Path

from projects import MAVEN, MAVEN_ARGUMENTS, Project, commit_all, unpacked
from timing import reduce_command


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder for the projects and all output")
    parser.add_argument("coordinates", nargs="+", help="group:artifact:version, published with test-sources")
    parser.add_argument("--audit", default="10")
    parser.add_argument("--share", default="10%")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    for coordinates in arguments.coordinates:
        options = ["--fresh", "--json", "--share", arguments.share, "--audit", arguments.audit]
        print(f"{coordinates}: {trial(Project(coordinates), arguments.work.resolve(), options)}", flush=True)


def trial(project: Project, work: Path, options: list[str]) -> str:
    folder = unpacked(project, work)
    # Some builds ask Git for their revision.
    commit_all(folder)
    done = subprocess.run(
        reduce_command(folder / "target/pitbridge", *options), cwd=folder, capture_output=True, text=True
    )
    if done.returncode == 0:
        summary = json.loads(done.stdout)
        return str(
            {name: summary[name] for name in ("mutants", "score", "executor", "statuses", "phases", "audit", "notes")}
        )
    if subprocess.run(
        [MAVEN, "-B", *MAVEN_ARGUMENTS, "-Denforcer.skip", "-Dsort.skip", "test"], cwd=folder, capture_output=True
    ).returncode:
        return f"left out: `mvn test` fails too\n{done.stderr}"
    return f"FAULT\n{done.stderr}"


if __name__ == "__main__":
    main()
