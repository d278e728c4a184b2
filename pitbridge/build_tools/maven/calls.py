"""The calls of Maven: one compiles the project and describes each module, and one runs its tests."""

import os
import re
from pathlib import Path

from pitbridge.build_tools.call import Call
from pitbridge.build_tools.maven.reactor import build_for
from pitbridge.model.settings import Settings
from pitbridge.runtime.errors import BuildError, UsageError, UserError
from pitbridge.runtime.java import QUICK_COMPILER, jar
from pitbridge.runtime.processes import log_lines

_ADVICE = re.compile(
    r"^\[Help \d]|^->|^To see the full|^Re-run Maven|^For more information|^After correcting|^mvn <|^$"
)
_CHOOSES_MODULES = re.compile(r"-pl|--projects|-f$|--file|-N$|--non-recursive")


def maven_call(settings: Settings, descriptions: Path) -> Call:
    environment = {
        "PITBRIDGE_DESCRIPTIONS": str(descriptions),
        "PITBRIDGE_TEST_TASKS": ",".join(settings.targets.test_tasks),
    }
    return _call(settings, ["process-test-classes"], environment)


def maven_test_call(settings: Settings, mutants: Path | None, ignores_failures: bool, runs_tests: bool) -> Call:
    """`mvn test`, or `mvn verify` for Failsafe. `mutants` is the listing that MutantInsertion.java reads."""
    goals = [
        *(["-Dmaven.test.failure.ignore=true"] if ignores_failures else []),
        "process-test-classes" if not runs_tests else "verify" if settings.targets.test_tasks else "test",
    ]
    return _call(settings, goals, {"PITBRIDGE_MUTANTS": str(mutants or "")})


def _call(settings: Settings, goals: list[str], environment: dict[str, str]) -> Call:
    given = settings.targets.build_arguments
    environment["MAVEN_OPTS"] = " ".join([*_quick_start(settings.project), os.environ.get("MAVEN_OPTS", "")]).strip()
    arguments = ["-B", f"-Dmaven.ext.class.path={jar('maven-extension')}", *given, *goals]
    top = settings.project if any(map(_CHOOSES_MODULES.match, given)) else build_for(settings.project)
    if top != settings.project:
        arguments += ["-f", str(top / "pom.xml")]
        environment["PITBRIDGE_FOLDER"] = str(settings.project)
    has_begun = re.compile(r".*(\[(INFO|ERROR|WARNING)]|Unable to parse command line)")
    return Call("Maven", "mvn", "mvnw", arguments, settings.project, environment, has_begun, _failure)


def _quick_start(project: Path) -> list[str]:
    """The quick compiler's frames are larger, and javac recurses deeply over a long expression.

    A stack size of the project's own would be overruled. No collector is chosen, since a JVM refuses to start with two.
    """
    files = [file for folder in (project, *project.parents) if (file := folder / ".mvn/jvm.config").is_file()]
    return [] if any(b"-Xss" in file.read_bytes() for file in files) else [QUICK_COMPILER, "-Xss16m"]


def _failure(log: Path) -> UserError:
    lines = log_lines(log)
    errors = [line.removeprefix("[ERROR]").strip() for line in lines if line.startswith("[ERROR]")]
    errors = [line.removesuffix("-> [Help 1]").strip() for line in errors]
    details = [line for line in dict.fromkeys(errors) if not _ADVICE.search(line)] or lines[:10]
    if any("Unable to parse command line" in line or "Unknown lifecycle phase" in line for line in lines):
        return UsageError("Maven does not take the arguments after --", "Correct them.", [details[0][:200]])
    whole = f"Maven's whole output is in {log}"
    if any("offline mode" in line for line in details):
        return BuildError("Maven is offline, and lacks an artifact", f"Run pitbridge once online. {whole}", details)
    cause = "the project does not compile" if "COMPILATION ERROR :" in errors else "Maven cannot build the project"
    goal = "test" if any("cannot start the tests" in line for line in details) else "test-compile"
    return BuildError(cause, f"Make `mvn {goal}` pass. {whole}", details)
