"""Builds the jars with Maven whenever a wheel is built, an editable one too."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

MODULES = ("maven-extension", "maven-plugin", "pit-plugin", "probe", "tracer", "worker")


def build_jars(root: Path) -> None:
    maven = shutil.which("mvn")
    if maven is None:
        raise SystemExit("Building pitbridge needs Maven and a JDK. Install them, and put mvn on the PATH.")
    subprocess.run([maven, "-B", "-q", "-Dmaven.test.skip", "package"], cwd=root / "java-plugin", check=True)
    jars = root / "pitbridge" / "jars"
    jars.mkdir(exist_ok=True)
    for module in MODULES:
        name = f"pitbridge-{module}.jar"
        # Renamed into place, because a running JVM may have the old jar open.
        shutil.copy(root / "java-plugin" / module / "target" / name, jars / "next")
        (jars / "next").replace(jars / name)


class JarsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        build_jars(Path(self.root))


if __name__ == "__main__":
    build_jars(Path(__file__).parent)
