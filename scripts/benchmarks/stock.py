"""Runs stock PIT on a benchmark project, as its users would: through Maven, with default operators."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from pathlib import Path

from projects import MAVEN, MAVEN_ARGUMENTS
from timing import Timing, timed

PIT_VERSION = "1.30.2"
JUNIT5_PLUGIN = """
<dependencies><dependency>
  <groupId>org.pitest</groupId><artifactId>pitest-junit5-plugin</artifactId><version>1.2.3</version>
</dependency></dependencies>"""
# Some tests fail only under PIT, which sets java.awt.headless. This setting has no command-line property.
SKIP_FAILING_TESTS = "<configuration><skipFailingTests>true</skipFailingTests></configuration>"
PROFILE = """
<profile><id>stock-pit</id><build><plugins><plugin>
  <groupId>org.pitest</groupId><artifactId>pitest-maven</artifactId><version>{version}</version>{extra}
</plugin></plugins></build></profile>"""


def run_stock_pit(folder: Path, report: Path, jobs: int, options: Sequence[str] = ()) -> Timing:
    """Leaves PIT's `mutations.xml` at `report`."""
    uses_junit5 = any(b"org.junit.jupiter" in file.read_bytes() for file in (folder / "src" / "test").rglob("*.java"))
    extra = (JUNIT5_PLUGIN if uses_junit5 else "") + SKIP_FAILING_TESTS
    profile = PROFILE.format(version=PIT_VERSION, extra=extra)
    pom = (folder / "pom.xml").read_text(encoding="latin-1")
    if "</profiles>" not in pom:
        pom = pom.replace("</project>", "<profiles></profiles></project>")
    (folder / "stock-pom.xml").write_text(pom.replace("</profiles>", f"{profile}</profiles>"), encoding="latin-1")
    command = [MAVEN, "-B", "-f", "stock-pom.xml", "-Pstock-pit", *MAVEN_ARGUMENTS, "test-compile"]
    command += ["org.pitest:pitest-maven:mutationCoverage", f"-Dthreads={jobs}", "-DoutputFormats=XML", *options]
    timing = timed(command, folder, report.with_suffix(".log"))
    shutil.copy(folder / "target" / "pit-reports" / "mutations.xml", report)
    return timing
