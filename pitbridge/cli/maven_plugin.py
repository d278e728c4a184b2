"""`install-maven-plugin`, and the hidden command by which that plugin checks this installation."""

import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Annotated
from xml.etree import ElementTree

from cyclopts import App, Parameter

from pitbridge.errors import UsageError
from pitbridge.jvm import PIT_VERSION, jar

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


def register(app: App) -> None:
    app.command(install_maven_plugin)
    app.command(describe_installation, show=False)


def install_maven_plugin(
    *,
    deploy_to: Annotated[str | None, Parameter(help="The URL of a team's repository to deploy to instead.")] = None,
    server: Annotated[str | None, Parameter(help="The id of that repository's credentials in settings.xml.")] = None,
    build_arguments: Annotated[tuple[str, ...], Parameter(show=False, allow_leading_hyphen=True)] = (),
) -> None:
    """Install the Maven plugin, and print its element for the pom.

    Arguments after -- go to Maven.
    """
    if server and not deploy_to:
        raise UsageError("--server names the credentials for --deploy-to", "Pass --deploy-to URL too, or neither.")
    if deploy_to is not None and ":/" not in deploy_to:
        raise UsageError(f"--deploy-to needs a URL, not {deploy_to!r}", "Start it with https:// or file://.")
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
    done = "Deployed" if deploy_to else "Installed"
    print(f"{done} pitbridge-maven-plugin {version}. Add this to <build><plugins> in the top pom:", file=sys.stderr)
    print(_PLUGIN_ELEMENT.format(version=version))


def describe_installation() -> None:
    """Print what Installation.java reads. Plugins of every version look for the first line."""
    print(f"version={plugin_version()}\npit-version={PIT_VERSION}\npit-plugin={jar('pit-plugin')}")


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
