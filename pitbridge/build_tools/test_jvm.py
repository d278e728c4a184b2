"""The arguments of the tests' JVM, and where it must differ from the one that the build would start."""

import re
import shlex

from msgspec.structs import replace

from pitbridge.model.build import Build
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.java import OLDEST_JAVA, java_version


def split_arguments(line: str) -> list[str]:
    """As Maven splits an `argLine`: quotes group, and a backslash is an ordinary character."""
    # What is still undefined was for a plugin, such as JaCoCo, that has not run.
    words = shlex.shlex(re.sub(r"[$@]\{[^}]+}", "", line), posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    try:
        return list(words)
    except ValueError as error:
        raise UsageError("the build's argLine has an unclosed quote", "Close it in the pom.", [line]) from error


def without_coverage_agents(arguments: list[str]) -> list[str]:
    return [each for each in arguments if not (each.startswith("-javaagent") and re.search("jacoco|kover", each))]


def on_supported_java(build: Build) -> Build:
    """A toolchain may be too old for PIT, or newer than the build tool's JVM, which then cannot read its classes."""
    newest = max([build.java, *(suite.java for suite in build.suites)], key=java_version)
    if not any(java_version(suite.java) < OLDEST_JAVA for suite in build.suites):
        return replace(build, java=newest)
    suites = [
        replace(each, java=build.java) if java_version(each.java) < OLDEST_JAVA else each for each in build.suites
    ]
    note = (
        f"PIT needs Java {OLDEST_JAVA} or later, so the tests run on the build tool's JVM and not on the toolchain's."
    )
    return replace(build, java=newest, suites=suites, notes=[*build.notes, note])
