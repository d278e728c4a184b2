"""What tests take from the machine without the build's help: environment variables, the locale and the time zone."""

import os
import re
import sys
import time
from functools import lru_cache
from pathlib import Path

from pitbridge.model.build import Build
from pitbridge.store.files import SOURCE_SUFFIXES, file_digest, files_in

_NAMING_SUFFIXES = (*SOURCE_SUFFIXES, ".properties", ".yml", ".yaml", ".xml", ".conf")
# As Spring, Logback, Log4j and HOCON spell it.
_PLACEHOLDER = re.compile(rb"\$\{\??(?:env[.:])?([A-Z][A-Z\d_]*)[}:]")
_READS_VARIABLES = (b"getenv", b"EnvironmentVariable", b"sys.env")
# The name may stand in a constant, so every word in quotes counts in a file that reads variables.
_QUOTED_WORD = re.compile(rb"""["'](\w+)(?=["'])""")
_LOCALE_VARIABLES = ("LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "TZ")
_FILES_REMEMBERED = 100_000


def named_variables(build: Build) -> dict[str, str]:
    """Those that are set, among the ones that the project's code, tests and settings name."""
    folders = dict.fromkeys([*(Path(each.folder, "src") for each in build.modules), *map(Path, build.input_folders)])
    paths = (path for name, path in files_in(folders) if name.endswith(_NAMING_SUFFIXES))
    names = frozenset[str]().union(*(_names_in(path, file_digest(path)) for path in paths))
    return {name: os.environ[name] for name in sorted(names) if name in os.environ}


def locale_and_zone() -> list[str]:
    """With the operating system. None of these is a secret."""
    return [sys.platform, *time.tzname, *(os.environ.get(name, "") for name in _LOCALE_VARIABLES)]


@lru_cache(_FILES_REMEMBERED)
def _names_in(path: Path, _digest: str) -> frozenset[str]:
    content = path.read_bytes()
    quoted = _QUOTED_WORD.findall(content) if any(each in content for each in _READS_VARIABLES) else []
    return frozenset(name.decode() for name in (*_PLACEHOLDER.findall(content), *quoted))
