"""Runs stock PIT on a benchmark project, as its users would: through Maven, with default operators."""

from __future__ import annotations

import shutil
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from projects import MAVEN, MAVEN_ARGUMENTS, Project

PIT_VERSION = "1.30.2"
JUNIT5_PLUGIN = """
<dependencies><dependency>
  <groupId>org.pitest</groupId><artifactId>pitest-junit5-plugin</artifactId><version>1.2.3</version>
</dependency></dependencies>"""
PROFILE = """
<profile><id>stock-pit</id><build><plugins><plugin>
  <groupId>org.pitest</groupId><artifactId>pitest-maven</artifactId><version>{version}</version>{extra}
</plugin></plugins></build></profile>"""


def run_stock_pit(project: Project, folder: Path, report: Path, jobs: int, options: Sequence[str] = ()) -> float:
    """Return the wall time in seconds, and leave PIT's `mutations.xml` at `report`."""
    profile = PROFILE.format(version=PIT_VERSION, extra=JUNIT5_PLUGIN if project.uses_junit5 else "")
    pom = (folder / "pom.xml").read_text(encoding="latin-1")
    if "</profiles>" not in pom:
        pom = pom.replace("</project>", "<profiles></profiles></project>")
    (folder / "stock-pom.xml").write_text(pom.replace("</profiles>", f"{profile}</profiles>"), encoding="latin-1")
    command = [MAVEN, "-B", "-f", "stock-pom.xml", "-Pstock-pit", *MAVEN_ARGUMENTS, "test-compile"]
    command += ["org.pitest:pitest-maven:mutationCoverage", f"-Dthreads={jobs}", "-DoutputFormats=XML", *options]
    started = time.perf_counter()
    with report.with_suffix(".log").open("wb") as log:
        subprocess.run(command, cwd=folder, check=True, stdout=log, stderr=subprocess.STDOUT)
    seconds = time.perf_counter() - started
    shutil.copy(folder / "target" / "pit-reports" / "mutations.xml", report)
    return seconds
