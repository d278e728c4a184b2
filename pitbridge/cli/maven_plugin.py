"""`install-maven-plugin`, and the hidden command by which that plugin checks this installation."""

import sys
from typing import Annotated

from cyclopts import Parameter

from pitbridge.build_tools.maven.descriptions import DESCRIPTION_FORMAT
from pitbridge.commands.install_maven_plugin import install, plugin_version
from pitbridge.runtime.errors import UsageError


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
    version, element = install(deploy_to, server, build_arguments)
    done = "Deployed" if deploy_to else "Installed"
    print(f"{done} pitbridge-maven-plugin {version}. Add this to <build><plugins> in the top pom:", file=sys.stderr)
    print(element)


def describe_installation(*, descriptions: int = 1) -> None:
    """Print what Installation.java reads. `descriptions` is the format in which that plugin describes modules."""
    if descriptions != DESCRIPTION_FORMAT:
        cause = "the Maven plugin comes from another installation of pitbridge"
        raise UsageError(cause, "Run `pitbridge install-maven-plugin` again.")
    print(f"version={plugin_version()}")
