"""The arguments of the tests' JVM, and where it must differ from the one that the build would start."""

import re
import shlex

from msgspec.structs import replace

from pitbridge.model.build import Build
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.java import OLDEST_JAVA, java_version

# The agent of these JaCoCo versions opens java.lang to the class path, and tests with cglib's mocks rely on that.
_OPENING_JACOCO = re.compile(r"(.*org\.jacoco\.agent-)?0\.8\.[3-8]\b")
_OPENS_JAVA_LANG = "--add-opens=java.base/java.lang=ALL-UNNAMED"


def split_arguments(line: str) -> list[str]:
    """As Maven splits an `argLine`: quotes group, and a backslash is an ordinary character."""
    # What is still undefined was for a plugin, such as JaCoCo, that has not run.
    words = shlex.shlex(re.sub(r"[$@]\{[^}]+}", "", line), posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    try:
        return list(words)
    except ValueError as error:
        raise UsageError("the build's argLine has an unclosed quote", "Close it in the pom.", [line]) from error


def without_coverage_agents(arguments: list[str], jacoco_version: str = "") -> list[str]:
    """Gradle must give the version. Under Maven, it is in the name of the agent's jar."""
    agents = [each for each in arguments if each.startswith("-javaagent") and re.search("jacoco|kover", each)]
    opens = any("jacoco" in each and _OPENING_JACOCO.match(jacoco_version or each) for each in agents)
    return [each for each in arguments if each not in agents] + [_OPENS_JAVA_LANG] * opens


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
