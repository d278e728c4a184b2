"""`pitbridge.toml`: options that a team commits. A flag wins over the file."""

import difflib
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cyclopts import App, ArgumentCollection
from cyclopts.config import Dict

from pitbridge.build_tools.gradle.calls import BUILD_FILES
from pitbridge.runtime.errors import UsageError

CONFIG_FILE = "pitbridge.toml"
LARGEST_BYTES = 1_000_000
_ONE_OF = {"share", "margin", "all"}
_THRESHOLDS = "fail-under-in"
_PATHS = {"out", "baseline", "full"}
_BUILD_FILES = ("pom.xml", *BUILD_FILES)
_COMMANDS_WITH_KEYS = ("reduce", "compare")


def split_project(names: Sequence[str], project: Path) -> tuple[Sequence[str], Path]:
    """`show` takes the project after the names too. A folder alone is one only if it holds a build."""
    if names and project == Path():
        last = Path(names[-1])
        # A name can be too long for a path.
        with suppress(OSError):
            holds_build = any((last / each).is_file() for each in _BUILD_FILES)
            if holds_build or (last.is_dir() and len(names) > 1) or (last.is_file() and last.name in _BUILD_FILES):
                return names[:-1], last
    return names, project


def apply_project_file(root: App, app: App, commands: tuple[str, ...], arguments: ArgumentCollection) -> None:
    """`app` is the command that runs, and `root` holds all commands."""
    given = {name: argument.tokens for argument in arguments if argument.tokens for name in _keys([argument])}
    projects = [argument.tokens for argument in arguments if argument.field_info.name == "project"]
    if not projects:
        return
    names = [token.value for argument in arguments if argument.field_info.name == "names" for token in argument.tokens]
    project = split_project(names, Path(projects[0][0].value if projects[0] else "."))[1]
    path = (project.parent if project.is_file() else project) / CONFIG_FILE
    if not path.is_file():
        return
    options = _read(path)
    _require_known(options, path, root)
    overruled = given.keys() | (_ONE_OF if given.keys() & _ONE_OF else set())
    chosen = {
        key: str(path.parent / str(value)) if key in _PATHS else _as_typed(value)
        for key, value in options.items()
        if key in _keys(arguments) and key not in overruled
    }
    Dict(chosen, use_commands_as_keys=False, source=str(path))(app, commands, arguments)


def _read(path: Path) -> dict[str, Any]:
    if path.stat().st_size > LARGEST_BYTES:
        raise UsageError(f"{path} is larger than {LARGEST_BYTES:,} bytes", "Keep only options in it.")
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (ValueError, RecursionError) as error:
        next_step = 'Save it as UTF-8, with lines such as margin = 2 or share = "25%".'
        raise UsageError(f"cannot read {path}: {error}", next_step) from error
    options = {key.lower().replace("_", "-").lstrip("-"): value for key, value in table.items()}
    if len(options) < len(table):
        raise UsageError(f"{path} gives an option twice, in two spellings", "Keep one of them.")
    if isinstance(options.get(_THRESHOLDS), dict):
        options[_THRESHOLDS] = list(_assignments(options[_THRESHOLDS]))
    return options


def _assignments(section: dict[str, Any]) -> Iterator[str]:
    """TOML reads a package's name without quotes as sections inside each other."""
    for name, value in section.items():
        yield from (
            (f"{name}.{each}" for each in _assignments(value)) if isinstance(value, dict) else [f"{name}={value}"]
        )


def _require_known(options: dict[str, Any], path: Path, root: App) -> None:
    known = {key for name in _COMMANDS_WITH_KEYS for key in _keys(root[name].assemble_argument_collection())}
    for key, value in options.items():
        if isinstance(value, dict):
            raise UsageError(
                f"{path} has a section [{key}]", f"Write the options above any section. Only [{_THRESHOLDS}] is one."
            )
        if key not in known:
            guesses = difflib.get_close_matches(key, sorted(known), n=1)
            next_step = f"Did you mean {guesses[0]}?" if guesses else "Its keys are the options of `pitbridge reduce`."
            raise UsageError(f"{path} has an unknown key: {key}", next_step)


def _keys(arguments: Any) -> set[str]:
    return {name[2:] for argument in arguments for name in argument.names if name.startswith("--")}


def _as_typed(value: object) -> object:
    """Values are read just as those of flags are."""
    if isinstance(value, list):
        return [str(item) for item in value]
    return value if isinstance(value, bool) else str(value)
