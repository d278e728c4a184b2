"""The calls of Gradle: one compiles the project and describes its parts, and one runs its tests."""

import re
from pathlib import Path

from pitbridge.build_tools.call import Call
from pitbridge.model.settings import Settings
from pitbridge.runtime.errors import BuildError, UsageError, UserError
from pitbridge.runtime.processes import log_lines

BUILD_FILES = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")
_TASK = "describeToPitbridge"


def gradle_call(settings: Settings, descriptions: Path) -> Call:
    environment = {
        "PITBRIDGE_DESCRIPTIONS": str(descriptions),
        "PITBRIDGE_TEST_TASKS": ",".join(settings.targets.test_tasks),
    }
    return _call(settings, "describe.gradle", [_TASK], environment)


def gradle_test_call(settings: Settings, mutants: Path | None, ignores_failures: bool, runs_tests: bool) -> Call:
    """`gradle test`, which compiles nothing if there are `mutants`."""
    environment = {
        "PITBRIDGE_MUTANTS": str(mutants or ""),
        "PITBRIDGE_IGNORES_FAILURES": "yes" if ignores_failures else "",
        "PITBRIDGE_ONLY_COMPILES": "" if runs_tests else "yes",
    }
    return _call(settings, "test.gradle", ["test", *settings.targets.test_tasks], environment)


def _call(settings: Settings, script: str, tasks: list[str], environment: dict[str, str]) -> Call:
    # Neither Gradle nor Kotlin's compiler may leave a daemon behind.
    arguments = ["--no-daemon", "-Pkotlin.compiler.execution.strategy=in-process"]
    # The init scripts read one project from another, and as the tasks run.
    arguments += ["--no-configuration-cache", "-Dorg.gradle.unsafe.isolated-projects=false", "--console=plain"]
    arguments.append("-Dorg.gradle.isolated-projects=false")
    for name in ("lifeline.gradle", script):
        arguments += ["--init-script", str(Path(__file__).with_name(name))]
    return Call(
        tool="Gradle",
        program="gradle",
        wrapper="gradlew",
        arguments=[*arguments, *settings.targets.build_arguments, *tasks],
        folder=settings.project,
        environment=environment,
        has_begun=re.compile(r"^(FAILURE:|BUILD |> Task |Unknown command-line option)"),
        failure=_failure,
    )


def _failure(log: Path) -> UserError:
    lines = log_lines(log)
    text = "\n".join(lines)
    if unknown := [line for line in lines if line.startswith("Unknown command-line option")]:
        return UsageError("Gradle does not take the arguments after --", "Correct them.", unknown[:1])
    if f"Task '{_TASK}' not found" in text:
        return UsageError("no project of this build has Gradle's java plugin", "Android builds are not supported.")
    whole = f"Gradle's whole output is in {log}"
    reasons = re.search(r"(?s)\* What went wrong:\n(.*?)\n\* Try:", text)
    details = reasons[1].splitlines() if reasons else lines[:10]
    if errors := list(dict.fromkeys(line.strip() for line in lines if ": error: " in line or line.startswith("e: "))):
        return BuildError("the project does not compile", f"Make `gradle testClasses` pass. {whole}", errors)
    return BuildError("Gradle cannot build the project", f"Make `gradle testClasses` pass. {whole}", details)
