"""pitbridge's own jars, and what all of its JVMs have in common."""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from pitbridge.runtime.errors import UsageError

PIT_VERSION = "1.30.2"
OLDEST_JAVA = 11
JARS = Path(__file__).parents[1] / "jars"
# For a JVM that lives for seconds, the optimising compiler and a concurrent collector cost more than they give.
QUICK_COMPILER = "-XX:TieredStopAtLevel=1"
_QUICK_COLLECTOR = "-XX:+UseSerialGC"
# Tests may fill a limited heap. That collector would thrash from two thirds of it on, where the usual one does not.
_LARGE_OLD_GENERATION = "-XX:NewRatio=9"
# Otherwise each JVM touches hundreds of megabytes before it first collects.
_SMALL_YOUNG_GENERATION = "-XX:MaxNewSize=64m"
_VARIABLES_WITH_ARGUMENTS = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
# Java reads an argument file in the system's encoding, which on Windows is not the one that Python has for paths.
_ARGUMENT_ENCODING = "mbcs" if os.name == "nt" else sys.getfilesystemencoding()


def jar(module: str) -> Path:
    return library(f"pitbridge-{module}")


def library(name: str) -> Path:
    """One of those that `java-plugin/libraries` collects."""
    path = JARS / f"{name}.jar"
    if not path.exists():
        raise UsageError(f"{path} is missing", "Install pitbridge again with pip, which builds its jars.")
    return path


def pit_class_path() -> list[Path]:
    needed = (path for pattern in ("asm*.jar", "commons-*.jar") for path in sorted(JARS.glob(pattern)))
    return [jar("pit-plugin"), library("pitest"), library("pitest-entry"), *needed]


def quick_collector(arguments: Iterable[str] = (), environment: Mapping[str, str] | None = None) -> list[str]:
    """Nothing if a collector may be chosen already, since a JVM refuses to start with two."""
    variables = {**os.environ, **(environment or {})}
    given = " ".join([*arguments, *(variables.get(name, "") for name in _VARIABLES_WITH_ARGUMENTS)])
    if re.search(r"-XX:(\+Use\w+GC\b|VMOptionsFile|Flags=)|(^| )@", given):
        return []
    is_limited = re.search(r"-Xm[xn]|-XX:(Max(Heap|RAM)|NewSize)", given)
    return [_QUICK_COLLECTOR, _LARGE_OLD_GENERATION if is_limited else _SMALL_YOUNG_GENERATION]


def release_file(java: str) -> Path:
    """A JDK 8 keeps a second `java` in its `jre` folder."""
    home = Path(java).resolve().parent.parent
    return (home.parent if home.name == "jre" else home) / "release"


def java_version(java: str) -> int:
    """A JVM that does not say is taken to be recent enough."""
    release = release_file(java)
    found = release.is_file() and re.search(rb'JAVA_VERSION="(?:1\.)?(\d+)', release.read_bytes())
    return int(found[1]) if found else OLDEST_JAVA


def class_path(entries: Iterable[str | Path]) -> str:
    return os.pathsep.join(dict.fromkeys(map(str, entries)))


def quoted(argument: str) -> str:
    """`argument` as a JVM's argument file spells it."""
    return '"' + argument.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def argument_file(path: Path, arguments: Iterable[str]) -> str:
    """Write the arguments to `path` and return the one that stands for them, since command lines have a limit."""
    try:
        path.write_bytes("\n".join(map(quoted, arguments)).encode(_ARGUMENT_ENCODING, "surrogateescape"))
    except UnicodeEncodeError as error:
        cause = f"Java cannot be given a path with {error.object[error.start]!r}, which the system's encoding lacks"
        raise UsageError(cause, "Move the project to another folder, or set the system's encoding to UTF-8.") from error
    return f"@{path}"


def properties_file(path: Path, properties: Mapping[str, str]) -> Path:
    """Every character is escaped, so none can mean anything."""

    def escaped(text: str) -> str:
        return re.sub("....", r"\\u\g<0>", text.encode("utf-16-be", "surrogatepass").hex())

    path.write_text("".join(f"{escaped(name)}={escaped(value)}\n" for name, value in properties.items()), "ascii")
    return path
