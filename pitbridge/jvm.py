"""pitbridge's own jars, and what all of its JVMs have in common."""

import os
from collections.abc import Iterable
from pathlib import Path

from pitbridge.errors import UsageError

PIT_VERSION = "1.30.2"
JARS = Path(__file__).parent / "jars"
# For a JVM that lives for seconds, the optimising compiler and a concurrent collector cost more than they give.
QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")


def jar(module: str) -> Path:
    path = JARS / f"pitbridge-{module}.jar"
    if not path.exists():
        raise UsageError(f"{path} is missing", "Install pitbridge again with pip, which builds its jars.")
    return path


def class_path(entries: Iterable[str | Path]) -> str:
    return os.pathsep.join(dict.fromkeys(map(str, entries)))


def quoted(argument: str) -> str:
    """`argument` as a JVM's argument file spells it."""
    return '"' + argument.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def argument_file(path: Path, arguments: Iterable[str]) -> str:
    """Write the arguments to `path` and return the one that stands for them, since command lines have a limit."""
    path.write_bytes(os.fsencode("\n".join(map(quoted, arguments))))
    return f"@{path}"
