"""The calls of Maven: one compiles the project and describes each module, and one runs its tests."""

import os
import re
from pathlib import Path
from xml.etree import ElementTree

from pitbridge.build_tools.call import Call
from pitbridge.model.settings import Settings
from pitbridge.runtime.errors import BuildError, UsageError, UserError
from pitbridge.runtime.java import FRAMEWORK_PLUGINS, PIT_VERSION, QUICK_START, jar
from pitbridge.runtime.processes import log_lines

_ADVICE = re.compile(
    r"^\[Help \d]|^->|^To see the full|^Re-run Maven|^For more information|^After correcting|^mvn <|^$"
)
_CHOOSES_MODULES = re.compile(r"-pl|--projects|-f$|--file|-N$|--non-recursive")


def maven_call(settings: Settings, descriptions: Path) -> Call:
    environment = {
        "PITBRIDGE_DESCRIPTIONS": str(descriptions),
        "PITBRIDGE_PIT_VERSION": PIT_VERSION,
        "PITBRIDGE_FRAMEWORK_PLUGINS": FRAMEWORK_PLUGINS,
        "PITBRIDGE_PIT_PLUGIN": str(jar("pit-plugin")),
    }
    goals = ["process-test-classes", f"org.pitest:pitest-maven:{PIT_VERSION}:mutationCoverage"]
    return _call(settings, goals, environment)


def maven_test_call(settings: Settings, mutants: Path | None, ignores_failures: bool) -> Call:
    """`mvn test`. `mutants` is the listing that MutantInsertion.java reads."""
    goals = [*(["-Dmaven.test.failure.ignore=true"] if ignores_failures else []), "test"]
    return _call(settings, goals, {"PITBRIDGE_MUTANTS": str(mutants or "")})


def _call(settings: Settings, goals: list[str], environment: dict[str, str]) -> Call:
    given = settings.targets.build_arguments
    # No collector is chosen here, because a JVM refuses to start with two.
    environment["MAVEN_OPTS"] = f"{QUICK_START[0]} {os.environ.get('MAVEN_OPTS', '')}".strip()
    arguments = ["-B", f"-Dmaven.ext.class.path={jar('maven-extension')}", *given, *goals]
    # A module's siblings may never have been installed, so the whole reactor is read.
    top = settings.project if any(map(_CHOOSES_MODULES.match, given)) else _reactor_of(settings.project)
    if top != settings.project:
        arguments += ["-f", str(top / "pom.xml")]
        environment["PITBRIDGE_FOLDER"] = str(settings.project)
    has_begun = re.compile(r".*(\[(INFO|ERROR|WARNING)]|Unable to parse command line)")
    return Call("Maven", "mvn", "mvnw", arguments, settings.project, environment, has_begun, _failure)


def _reactor_of(module: Path) -> Path:
    for folder in module.parents:
        if module in _modules_of(folder / "pom.xml"):
            return _reactor_of(folder)
    return module


def _modules_of(pom: Path) -> set[Path]:
    """Those of a profile are left out, since it may be inactive."""
    try:
        modules = ElementTree.parse(pom).iterfind("{*}modules/{*}module")
    except (OSError, ElementTree.ParseError):
        return set()
    return {(pom.parent / (module.text or "").strip().removesuffix("pom.xml")).resolve() for module in modules}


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
    return BuildError(cause, f"Make `mvn test-compile` pass. {whole}", details)
