"""Takes the values that must not be stored out of a build.

A build tool does not say where a value came from, and may have decrypted or assembled it. So a value is stored only if
it is plainly the project's own. Any other is withheld, and the build tool is asked again when it is needed.
"""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from pitbridge.model.build import Build, Compilation, Module, Suite
from pitbridge.runtime.secrets import keyed_digest
from pitbridge.store.build_files import text_of_build_files
from pitbridge.store.environment import named_variables

WITHHELD = "<withheld>"
_INHERITED = "inherited variable "
# Gradle gives these to every test JVM.
_PLAIN_NAME = re.compile(r"user\.(country|language|variant)|file\.encoding|org\.gradle\.test\.worker")
# These choose tests, which the results show anyway.
_CHOOSES_TESTS = re.compile(r"(?i).*(groups|engines|\.version)|requestedTest|runOrder")
_PLAIN_ARGUMENT = re.compile(
    r"-(ea|da|esa|server)|-X(m[xsn]|ss)\d+\w?|-Xshare:\w+|-XX:([+-]\w+|\w+=[\d.]+\w?)|-D[^=]*|--[a-z-]+"
    r"|(--[a-z-]+=)?([\w.]+/[\w.]+=)?(ALL-[A-Z-]+|allow)"
)


def without_secrets(build: Build, project: Path) -> tuple[Build, dict[str, str]]:
    """With the values that were taken out, by their places and names."""
    sieve = _Sieve(build, project)
    public = replace(
        build,
        modules=[sieve.module(number, each) for number, each in enumerate(build.modules)],
        suites=[sieve.suite(number, each) for number, each in enumerate(build.suites)],
        compilations=[sieve.compilation(number, each) for number, each in enumerate(build.compilations)],
    )
    # These are in no part of the build, and yet reach the tests.
    sieve.withheld |= {_INHERITED + name: each for name, each in named_variables(build).items() if not is_flag(each)}
    return replace(public, lacks_values=bool(sieve.withheld)), sieve.withheld


def with_secrets_named(build: Build, project: Path) -> Build:
    """So that they can be masked in what the tests report."""
    withheld = without_secrets(build, project)[1]
    key = keyed_digest(["static fields"]) if withheld else ""
    return replace(build, suites=[replace(suite, secrets=withheld, digest_key=key) for suite in build.suites])


def for_another_machine(build: Build) -> Build:
    """Its tests inherit its own environment, so it needs no value of ours."""

    def own(suite: Suite) -> dict[str, str]:
        return {name: value for name, value in suite.secrets.items() if not name.startswith(_INHERITED)}

    return replace(build, suites=[replace(suite, secrets=own(suite)) for suite in build.suites])


def is_flag(value: str) -> bool:
    return value.lower() in ("", "true", "false")


class _Sieve:
    def __init__(self, build: Build, project: Path) -> None:
        self._build, self._project = build, project
        self._homes = [project, *map(Path, filter(None, [build.repository, *build.build_folders]))]
        self.withheld: dict[str, str] = {}

    def module(self, number: int, module: Module) -> Module:
        settings = self._values(f"module {number}", module.pit.get("pluginConfiguration", {}))
        return replace(module, pit=module.pit | {"pluginConfiguration": settings})

    def suite(self, number: int, suite: Suite) -> Suite:
        told = suite.surefire.properties
        others = {name: value for name, value in told.items() if not _CHOOSES_TESTS.fullmatch(name)}
        return replace(
            suite,
            jvm_arguments=[
                self._argument(f"argument {number}.{n}", each) for n, each in enumerate(suite.jvm_arguments)
            ],
            system_properties=self._values(f"property {number}", suite.system_properties),
            environment=self._values(f"variable {number}", suite.environment),
            surefire=replace(suite.surefire, properties=told | self._values(f"provider {number}", others)),
            secrets={},
            digest_key="",
        )

    def compilation(self, number: int, compilation: Compilation) -> Compilation:
        options = (
            self._argument(f"option {number}.{n}", each) if each.startswith("-A") and "=" in each else each
            for n, each in enumerate(compilation.options)
        )
        return replace(compilation, options=list(options))

    def _values(self, place: str, values: Mapping[str, str]) -> dict[str, str]:
        return {name: self._value(place, name, str(value)) for name, value in values.items()}

    def _value(self, place: str, name: str, value: str) -> str:
        is_plain = is_flag(value) or _PLAIN_NAME.fullmatch(name) or self._is_own_path(value)
        # The value alone is not enough, since a password can be a word that the pom has anyway.
        if is_plain or re.search(rf"{re.escape(name)}\W{{1,40}}{re.escape(value)}(?![\w$])", self._text):
            return value
        self.withheld[f"{place} {name}"] = value
        return WITHHELD

    def _argument(self, place: str, argument: str) -> str:
        if found := re.fullmatch(r"(?s)(-[DA])([^=]*)=(.*)", argument):
            return f"{found[1]}{found[2]}={self._value(place, found[2], found[3])}"
        is_written = argument.startswith("-") and argument in self._text
        if is_written or _PLAIN_ARGUMENT.fullmatch(argument) or self._is_own_path(argument.removeprefix("-javaagent:")):
            return argument
        self.withheld[place] = argument
        return WITHHELD

    def _is_own_path(self, value: str) -> bool:
        path = Path(value)
        home = next((each for each in self._homes if path.is_relative_to(each)), None)
        unwritten = (part for part in path.relative_to(home).parts if part not in self._text) if home else ()
        return home is not None and (set(unwritten) <= {"target", "build"} or path.is_file())

    @cached_property
    def _text(self) -> str:
        return text_of_build_files(self._build, self._project)
