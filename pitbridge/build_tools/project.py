"""Finds out which tool builds a project, and has that tool compile and describe it."""

from pathlib import Path

from pitbridge.build_tools.call import RunningBuild
from pitbridge.build_tools.gradle.calls import BUILD_FILES, gradle_call
from pitbridge.build_tools.gradle.descriptions import read_gradle_descriptions
from pitbridge.build_tools.maven.calls import maven_call
from pitbridge.build_tools.maven.descriptions import read_maven_descriptions
from pitbridge.build_tools.targets import within
from pitbridge.build_tools.test_jvm import on_supported_java
from pitbridge.model.build import Build
from pitbridge.model.settings import Settings
from pitbridge.runtime.errors import BuildError, UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.withheld import with_secrets_named


def require_project(project: Path) -> None:
    if not uses_maven(project) and not any((project / name).is_file() for name in BUILD_FILES):
        cause = f"there is no pom.xml or build.gradle in {project}"
        raise UsageError(cause, "Run pitbridge in a Maven or Gradle project, or give its folder.")


def uses_maven(project: Path) -> bool:
    return (project / "pom.xml").is_file()


class ProjectBuild:
    """It runs in the background from `start` on, so that Python can load its libraries meanwhile."""

    def __init__(self, workspace: Workspace, settings: Settings | None = None) -> None:
        self._workspace, self._settings = workspace, settings or workspace.settings
        self._descriptions = workspace.settings.described or workspace.scratch / "descriptions"
        self._running: RunningBuild | None = None

    def start(self) -> None:
        workspace, settings = self._workspace, self._settings
        if self._running is None and settings.described is None:
            workspace.progress.begin("Building the project")
            call = (maven_call if uses_maven(settings.project) else gradle_call)(settings, self._descriptions)
            self._descriptions.mkdir()
            self._running = RunningBuild(workspace, call, workspace.scratch / f"{call.tool.lower()}.log")

    def result(self) -> Build:
        """Narrowed to what the user asked for."""
        self.start()
        if self._running is not None:
            self._running.wait()
        if not any(self._descriptions.glob("*.json")):
            raise BuildError(
                "the build ended without describing any module to pitbridge",
                "Leave out any build argument that skips the build, such as --version, or sets maven.ext.class.path.",
            )
        by_gradle = any(self._descriptions.glob("*.gradle.json"))
        targets = self._settings.targets
        build = (read_gradle_descriptions if by_gradle else read_maven_descriptions)(
            self._descriptions, targets.test_tasks
        )
        return with_secrets_named(within(on_supported_java(build), targets), self._settings.project)
