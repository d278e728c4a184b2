"""pitbridge's own jars, and what all of its JVMs have in common."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from pitbridge.runtime.errors import UsageError

PIT_VERSION = "1.30.2"
FRAMEWORK_PLUGINS = "org.pitest:pitest-junit5-plugin:1.2.3 org.pitest:pitest-testng-plugin:1.0.0"
OLDEST_JAVA = 11
JARS = Path(__file__).parents[1] / "jars"
# For a JVM that lives for seconds, the optimising compiler and a concurrent collector cost more than they give.
QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")


def jar(module: str) -> Path:
    path = JARS / f"pitbridge-{module}.jar"
    if not path.exists():
        raise UsageError(f"{path} is missing", "Install pitbridge again with pip, which builds its jars.")
    return path


def release_file(java: str) -> Path:
    """A JDK 8 keeps a second `java` in its `jre` folder."""
    home = Path(java).resolve().parent.parent
    return (home.parent if home.name == "jre" else home) / "release"


def java_version(java: str) -> int:
    """A JVM that does not say is taken to be recent enough."""
    release = release_file(java)
    found = release.is_file() and re.search(rb'JAVA_VERSION="(?:1\.)?(\d+)', release.read_bytes())
    return int(found[1]) if found else OLDEST_JAVA


def other_version_note(pinned: str) -> str:
    if pinned == PIT_VERSION:
        return ""
    return f"The build names PIT {pinned}, but PIT {PIT_VERSION} runs, so mutants may differ."


def class_path(entries: Iterable[str | Path]) -> str:
    return os.pathsep.join(dict.fromkeys(map(str, entries)))


def quoted(argument: str) -> str:
    """`argument` as a JVM's argument file spells it."""
    return '"' + argument.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def argument_file(path: Path, arguments: Iterable[str]) -> str:
    """Write the arguments to `path` and return the one that stands for them, since command lines have a limit."""
    path.write_bytes(os.fsencode("\n".join(map(quoted, arguments))))
    return f"@{path}"
