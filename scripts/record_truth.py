"""Records each sample project's `truth.csv`: the status that stock PIT gives each mutant when it runs alone."""

from __future__ import annotations

import argparse
import csv
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from lxml import etree

SAMPLES = Path(__file__).resolve().parent.parent / "sample-projects"
MAVEN = shutil.which("mvn") or "mvn"
PIT_VERSION = "1.30.2"
# One JVM for each mutant, and a time limit that only a real hang reaches.
ALONE = ["-DmutationUnitSize=1", "-DtimeoutConstant=30000"]
OPTIONS_BY_SAMPLE = {"every-operator": ["-Dmutators=ALL"]}
COLUMNS = ["class", "method", "descriptor", "indexes", "mutator", "line", "status"]

JUNIT5_PLUGIN = """
<dependencies><dependency>
  <groupId>org.pitest</groupId><artifactId>pitest-junit5-plugin</artifactId><version>1.2.3</version>
</dependency></dependencies>"""
PIT_PLUGIN = """
<plugin><groupId>org.pitest</groupId><artifactId>pitest-maven</artifactId><version>{version}</version>{extra}</plugin>
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="*", type=Path, help="project folders (default: every sample)")
    parser.add_argument("--jobs", type=int, default=1, help="PIT's thread count")
    parser.add_argument("--keep-report", action="store_true", help="also leave PIT's report in target/mutations.xml")
    arguments = parser.parse_args()
    for project in arguments.projects or sorted(pom.parent for pom in SAMPLES.glob("*/pom.xml")):
        report = run_stock_pit(project.resolve(), arguments.jobs)
        rows = read_rows(report)
        write_truth(rows, project / "truth.csv")
        if arguments.keep_report:
            (project / "target").mkdir(exist_ok=True)
            (project / "target" / "mutations.xml").write_bytes(report)
        counts = Counter(row[-1] for row in rows)
        print(f"{project}: {', '.join(f'{count} {status}' for status, count in sorted(counts.items()))}", flush=True)


def run_stock_pit(project: Path, jobs: int) -> bytes:
    """Return PIT's XML report. It runs on a copy, so that the sample's pom stays free of PIT."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(project, Path(scratch) / project.name, ignore=shutil.ignore_patterns("target"))
        add_pit(copy / "pom.xml")
        command = [MAVEN, "-B", "test-compile", "org.pitest:pitest-maven:mutationCoverage", "-DoutputFormats=XML"]
        command += [f"-Dthreads={jobs}", *ALONE, *OPTIONS_BY_SAMPLE.get(project.name, [])]
        maven = subprocess.run(command, cwd=copy, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        if maven.returncode != 0:
            sys.exit(f"{maven.stdout.decode(errors='replace')}\nStock PIT failed on {project}")
        return (copy / "target" / "pit-reports" / "mutations.xml").read_bytes()


def add_pit(pom: Path) -> None:
    text = pom.read_text(encoding="utf-8")
    plugin = PIT_PLUGIN.format(version=PIT_VERSION, extra=JUNIT5_PLUGIN if "junit-jupiter" in text else "")
    pom.write_text(text.replace("</plugins>", f"{plugin}</plugins>"), encoding="utf-8")


def read_rows(report: bytes) -> list[list[str]]:
    """Sorted, because PIT reports in the order in which its threads finish."""
    return sorted(
        [
            mutation.findtext("mutatedClass", ""),
            mutation.findtext("mutatedMethod", ""),
            mutation.findtext("methodDescription", ""),
            " ".join(index.text or "" for index in mutation.iter("index")),
            mutation.findtext("mutator", ""),
            mutation.findtext("lineNumber", ""),
            mutation.get("status", ""),
        ]
        for mutation in etree.fromstring(report).iter("mutation")
    )


def write_truth(rows: list[list[str]], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([COLUMNS, *rows])


if __name__ == "__main__":
    main()
