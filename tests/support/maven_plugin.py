"""Maven builds that use the plugin."""

import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from support.command import HANG_LIMIT_SECONDS, Outcome
from support.samples import copy_sample, replace_in

PITBRIDGE = f"{shlex.quote(sys.executable)} -m pitbridge"

_MODULE = """<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>sample</groupId><artifactId>no-trouble</artifactId><version>1.0</version></parent>
  <artifactId>{name}</artifactId>
  {more}
</project>
"""
_NEEDS_CORE = """<dependencies><dependency>
  <groupId>sample</groupId><artifactId>core</artifactId><version>1.0</version>
</dependency></dependencies>"""
_OPTS_OUT = """<build><plugins><plugin>
  <groupId>pitbridge</groupId><artifactId>pitbridge-maven-plugin</artifactId>
  <executions><execution><phase>none</phase></execution></executions>
</plugin></plugins></build>"""


@dataclass(frozen=True)
class Installed:
    """The plugin in a local repository, with `pitbridge` on the PATH."""

    element: str
    environment: dict[str, str]

    def single_module(self, folder: Path, settings: str = "") -> Path:
        project = copy_sample("no-trouble", folder / "a project")
        element = self.element.replace("</plugin>", f"{settings}</plugin>")
        replace_in(project / "pom.xml", "</plugins>", f"{element}</plugins>")
        return project

    def reactor(self, folder: Path, settings: str = "") -> Path:
        """The same code as modules: `core` holds it, `app` holds one of its tests, and `extras` opts out."""
        project = self.single_module(folder, settings)
        modules = {"core": "", "app": _NEEDS_CORE, "extras": _OPTS_OUT}
        listed = "".join(f"<module>{name}</module>" for name in modules)
        replace_in(
            project / "pom.xml", "<properties>", f"<packaging>pom</packaging><modules>{listed}</modules><properties>"
        )
        for name, more in modules.items():
            (project / name).mkdir()
            (project / name / "pom.xml").write_text(_MODULE.format(name=name, more=more), encoding="utf-8")
        shutil.move(project / "src", project / "core")
        shutil.move(project / "core/src/test/java/sample/words", project / "app/src/test/java/sample/words")
        return project

    def maven(self, project: Path, *arguments: str) -> Outcome:
        ended = subprocess.run(
            ["mvn", "-B", *arguments],
            cwd=project,
            env=os.environ | self.environment,
            capture_output=True,
            text=True,
            timeout=HANG_LIMIT_SECONDS,
        )
        return Outcome(ended.returncode, ended.stdout, ended.stderr, project / "target/pitbridge")


def write_script(path: Path, commands: str) -> Path:
    path.write_text(f"#!/bin/sh\n{commands}\n", encoding="utf-8")
    path.chmod(0o755)
    return path


def stand_in(project: Path, instead_of_reduce: str) -> str:
    """The argument that has the plugin run shell commands in place of `pitbridge reduce`."""
    write_script(project / "stand-in", f'[ "$1" = reduce ] || exec {PITBRIDGE} "$@"\n{instead_of_reduce}')
    return "-Dpitbridge.executable=./stand-in"
