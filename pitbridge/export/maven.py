"""The one Maven call: it compiles the project and describes each module."""

import os
import re
import shutil
from pathlib import Path

from pitbridge.errors import BuildError, UsageError, UserError
from pitbridge.jvm import PIT_VERSION, QUICK_START, jar
from pitbridge.processes import Process, log_lines
from pitbridge.workspace import Workspace

_ADVICE = re.compile(
    r"^\[Help \d]|^->|^To see the full|^Re-run Maven|^For more information|^After correcting|^mvn <|^$"
)


def start_maven(workspace: Workspace, descriptions: Path) -> Process:
    settings = workspace.settings
    descriptions.mkdir()
    command = [_find_maven(), "-B", f"-Dmaven.ext.class.path={jar('maven-extension')}", *settings.scope.build_arguments]
    command += ["test-compile", f"org.pitest:pitest-maven:{PIT_VERSION}:mutationCoverage"]
    own_options = os.environ.get("MAVEN_OPTS", "")
    environment = {
        "PITBRIDGE_DESCRIPTIONS": str(descriptions),
        "PITBRIDGE_PIT_VERSION": PIT_VERSION,
        "PITBRIDGE_PIT_PLUGIN": str(jar("pit-plugin")),
        # No collector is chosen here, because a JVM refuses to start with two.
        "MAVEN_OPTS": f"{QUICK_START[0]} {own_options}".strip(),
    }
    return workspace.children.start(command, settings.project, workspace.scratch / "maven.log", environment)


def await_maven(workspace: Workspace, process: Process) -> None:
    if workspace.children.wait(process) != 0:
        raise _failure(workspace.scratch / "maven.log")


def _find_maven() -> str:
    maven = shutil.which("mvn")
    if maven is None:
        raise UsageError("Maven was not found", "Install Maven 3.8 or later, and put mvn on the PATH.")
    if not shutil.which("java", path=str(Path(home, "bin")) if (home := os.environ.get("JAVA_HOME")) else None):
        raise UsageError("Java was not found", "Install a JDK, 11 or later, and set JAVA_HOME to its folder.")
    return maven


def _failure(log: Path) -> UserError:
    lines = log_lines(log)
    errors = [line.removeprefix("[ERROR]").strip() for line in lines if line.startswith("[ERROR]")]
    errors = [line.removesuffix("-> [Help 1]").strip() for line in errors]
    details = [line for line in dict.fromkeys(errors) if not _ADVICE.search(line)] or lines[:10]
    if any("Unable to parse command line" in line or "Unknown lifecycle phase" in line for line in lines):
        return UsageError("Maven does not take the arguments after --", "Correct them.", [details[0][:200]])
    cause = "the project does not compile" if "COMPILATION ERROR :" in errors else "Maven cannot build the project"
    return BuildError(cause, f"Make `mvn test-compile` pass. Maven's whole output is in {log}", details)
