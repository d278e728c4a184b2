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
    # Maven would keep the service files of an earlier commit.
    for stale in root.glob("java-plugin/*/target/classes/META-INF"):
        shutil.rmtree(stale)
    subprocess.run([maven, "-B", "-q", "-Dmaven.test.skip", "package"], cwd=root / "java-plugin", check=True)
    jars = root / "pitbridge" / "jars"
    jars.mkdir(exist_ok=True)
    own = [root / "java-plugin" / module / "target" / f"pitbridge-{module}.jar" for module in MODULES]
    for built in [*own, *(root / "java-plugin/libraries/target/dependency").glob("*.jar")]:
        # Renamed into place, because a running JVM may have the old jar open.
        shutil.copy(built, jars / "next")
        (jars / "next").replace(jars / built.name)


class JarsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        build_jars(Path(self.root))


if __name__ == "__main__":
    build_jars(Path(__file__).parent)
