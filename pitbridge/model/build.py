"""A compiled project, in terms that no longer depend on its build tool."""

from enum import StrEnum
from pathlib import Path
from typing import Any

from msgspec import Struct


class Module(Struct, frozen=True):
    """Code to mutate."""

    name: str
    folder: str
    classes: list[str]
    test_classes: list[str]
    source_roots: list[str]
    encoding: str
    # The fields of PitOptions.java.
    pit: dict[str, Any]


class Framework(StrEnum):
    PLATFORM = "platform"
    # It runs JUnit 3 too.
    JUNIT4 = "junit4"
    TESTNG = "testng"


class SurefireProvider(Struct, frozen=True):
    """The class with which Surefire runs a framework, and what it is told about the tests to choose."""

    name: str = ""
    properties: dict[str, str] = {}


class GradleFilter(Struct, frozen=True):
    included_names: list[str] = []
    excluded_names: list[str] = []
    included_engines: list[str] = []
    excluded_engines: list[str] = []
    # Gradle's own, with the code that matches the names.
    jars: list[str] = []


class Suite(Struct, frozen=True):
    """Tests that share one way of starting a JVM. A module has one for each test execution of its build."""

    # Its place in `Build.modules`.
    module: int
    # In the order in which the build runs them.
    test_classes: list[str]
    java: str
    class_path: list[str]
    jvm_arguments: list[str]
    system_properties: dict[str, str]
    # Only what the build sets.
    environment: dict[str, str]
    working_folder: str
    included_groups: list[str]
    excluded_groups: list[str]
    included_methods: list[str]
    ignores_failures: bool
    # A class goes to the first that takes it.
    frameworks: list[Framework] = []
    # One of these two is empty.
    surefire: SurefireProvider = SurefireProvider()
    gradle: GradleFilter = GradleFilter()
    # For TestNG.
    suite_files: list[str] = []
    listeners: list[str] = []
    # The entries of `class_path` that go on the module path instead, and arguments such as --patch-module.
    module_path: list[str] = []
    module_arguments: list[str] = []
    # The build starts a new JVM after this many classes. With 0, one runs them all.
    fork_every: int = 0
    # The build's values that may be secrets, by their names. They are never stored.
    secrets: dict[str, str] = {}
    # If there are any, digests of static fields are made with this key, which is never stored either.
    digest_key: str = ""

    @property
    def forks(self) -> list[list[str]]:
        """The test classes of each of the build's JVMs."""
        size = self.fork_every or len(self.test_classes)
        return [self.test_classes[start : start + size] for start in range(0, len(self.test_classes), size)]

    def reaches(self, module: Module) -> bool:
        return any(folder in self.class_path for folder in module.classes)


class Compilation(Struct, frozen=True):
    """One run of javac in the build."""

    source_roots: list[str]
    output: str
    class_path: list[str]
    # Without any path.
    options: list[str]
    # Where javac looks for annotation processors.
    processor_path: list[str]
    is_of_tests: bool

    @property
    def is_modular(self) -> bool:
        folders = (self.output, *self.class_path)
        return any(Path(folder, "module-info.class").is_file() for folder in folders)


class NeedsBuildTool(Exception):
    """Says why javac alone may not give the classes that the build gives."""


# This field was released under another name.
class Build(Struct, frozen=True, rename={"pit_plugins": "tool_class_path"}):
    modules: list[Module]
    suites: list[Suite]
    # The JVM that PIT itself runs on, and the jars that the project adds to PIT.
    java: str
    pit_plugins: list[str]
    # Where dependencies are kept on this machine.
    repository: str
    # Those with build files, and those with sources or resources. They include modules that are not mutated.
    build_folders: list[str]
    input_folders: list[str]
    # What the user should know about how the build was read.
    notes: list[str] = []
    # In the build's order. Without any, `why_no_compilations` says why only the build tool can make the classes.
    compilations: list[Compilation] = []
    why_no_compilations: str = "the build has not described its compiler"
    # It was read from a store, which withholds possible secrets. No test can run with it.
    lacks_values: bool = False

    @property
    def class_folders(self) -> list[str]:
        return [folder for module in self.modules for folder in (*module.classes, *module.test_classes)]

    @property
    def groovy_roots(self) -> list[Path]:
        """Where main code in Groovy can lie. Its plugin for Maven need not tell the build."""
        roots = (root for each in self.modules for root in (*each.source_roots, f"{each.folder}/src/main/groovy"))
        return list(dict.fromkeys(map(Path, roots)))

    @property
    def output_folders(self) -> set[Path]:
        """Such as `target` and `build`."""
        return {
            Path(module.folder, Path(folder).relative_to(module.folder).parts[0])
            if Path(module.folder) in Path(folder).parents
            else Path(folder)
            for module in self.modules
            for folder in (*module.classes, *module.test_classes)
        }
