"""How many covered survivors `pitbridge suggest` kills, how long it takes, and whether its patch keeps its promise.

    python scripts/benchmarks/suggestions.py WORK PROJECT... [--survivors 40] [--builds 5]

Each project is a folder whose `all` run speed.py has left in WORK. A seeded choice of its
listed survivors is named. With --builds, the patch is applied, the build is run that often, the promised mutants are
judged again with nothing reused, and the patch is taken out again.
"""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from projects import MAVEN, MAVEN_ARGUMENTS

from pitbridge.model.verdict import DETECTED

SEED = 1


def pitbridge(project: Path, out: Path, *arguments: str) -> dict[str, Any]:
    command = [sys.executable, "-m", "pitbridge", *arguments, "--out", str(out), "--json"]
    ended = subprocess.run(command, cwd=project, capture_output=True, text=True)
    if ended.returncode:
        sys.exit(ended.stderr)
    return dict(json.loads(ended.stdout))


def checked(project: Path, out: Path, patch: Path, promised: list[str], builds: int) -> dict[str, int]:
    subprocess.run(["git", "apply", patch], cwd=project, check=True)
    try:
        build = [MAVEN, "-B", "-q", *MAVEN_ARGUMENTS, "test"]
        passed = sum(not subprocess.run(build, cwd=project, capture_output=True).returncode for _ in range(builds))
        judged = pitbridge(project, out, "show", *promised, "--run", "--fresh", "--no-explain")["mutants"]
    finally:
        subprocess.run(["git", "apply", "--reverse", patch], cwd=project, check=True)
    return {"builds_passed": passed, "promises_kept": sum(each["status"] in DETECTED for each in judged)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--survivors", type=int, default=40)
    parser.add_argument("--builds", type=int, default=0)
    arguments = parser.parse_args()
    for project in (each.resolve() for each in arguments.projects):
        out = arguments.work.resolve() / f"{project.name}-all"
        keys = sorted(
            each["key"] for each in pitbridge(project, out, "show")["mutants"] if each["status"] == "SURVIVED"
        )
        chosen = random.Random(SEED).sample(keys, min(arguments.survivors, len(keys)))
        started = time.monotonic()
        suggested = pitbridge(project, out, "suggest", *chosen)
        seconds = time.monotonic() - started
        (out / "suggested.json").write_text(json.dumps(suggested, indent=1), encoding="utf-8")
        (patch := out / "suggested.patch").write_bytes(suggested["patch"].encode(errors="surrogateescape"))
        promised = [key for each in suggested["suggestions"] for key in each["kills"]]
        figures = {"survivors": len(chosen), "killed": len(promised), "seconds_each": round(seconds / len(chosen), 1)}
        if arguments.builds and promised:
            figures |= checked(project, out, patch, promised, arguments.builds)
        print(json.dumps({"project": project.name, **figures}), flush=True)


if __name__ == "__main__":
    main()
