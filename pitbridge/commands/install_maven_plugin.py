"""`install-maven-plugin`: puts the Maven plugin into the local repository, or into a team's."""

import re
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.java import jar

_INSTALL = "org.apache.maven.plugins:maven-install-plugin:3.1.4:install-file"
_DEPLOY = "org.apache.maven.plugins:maven-deploy-plugin:3.1.4:deploy-file"

# The jar holds all that it needs, so this names no parent and no dependency.
_POM = """\
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>pitbridge</groupId>
  <artifactId>pitbridge-maven-plugin</artifactId>
  <version>{version}</version>
  <packaging>maven-plugin</packaging>
</project>
"""

_PLUGIN_ELEMENT = """\
<plugin>
  <groupId>pitbridge</groupId>
  <artifactId>pitbridge-maven-plugin</artifactId>
  <version>{version}</version>
  <executions>
    <execution>
      <goals>
        <goal>reduce</goal>
      </goals>
    </execution>
  </executions>
</plugin>"""


def install(deploy_to: str | None, server: str | None, build_arguments: Sequence[str]) -> tuple[str, str]:
    """Returns the plugin's version, and its element for a pom."""
    version = plugin_version()
    goal = [_DEPLOY, f"-Durl={deploy_to}", f"-DrepositoryId={server or 'pitbridge'}"] if deploy_to else [_INSTALL]
    with tempfile.TemporaryDirectory() as folder:
        pom = Path(folder, "pom.xml")
        pom.write_text(_POM.format(version=version), encoding="utf-8")
        # With -f, a pom in the working folder plays no part.
        errors = _run_maven(
            "-f", str(pom), *goal, f"-Dfile={jar('maven-plugin')}", f"-DpomFile={pom}", *build_arguments
        )
    if errors and deploy_to:
        advice = (
            "Check the URL, that --server names its credentials in settings.xml, and that this version is new there."
        )
        raise UsageError("Maven cannot deploy the plugin", advice, errors)
    if errors:
        advice = "Check the arguments after --, and that Maven can download plugins and write to its local repository."
        raise UsageError("Maven cannot install the plugin", advice, errors)
    return version, _PLUGIN_ELEMENT.format(version=version)


def plugin_version() -> str:
    with zipfile.ZipFile(jar("maven-plugin")) as archive:
        return ElementTree.fromstring(archive.read("META-INF/maven/plugin.xml")).findtext("version", "")


def _run_maven(*arguments: str) -> list[str]:
    """The lines that say why Maven failed, or none."""
    maven = shutil.which("mvn")
    if maven is None:
        raise UsageError("Maven was not found", "Install Maven 3.8 or later, and put mvn on the PATH.")
    command = [maven, "-B", *arguments]
    ended = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if ended.returncode == 0:
        return []
    # Maven resets colours even in batch mode, and follows the cause with general hints.
    output = (ended.stderr + ended.stdout).replace("\x1b[0m", "").partition("-> [Help 1]")[0]
    return re.findall(r"(?m)^\[ERROR] (.+)", output) or output.strip().splitlines()[:3] or ["mvn printed nothing"]
