import os
from pathlib import Path

import pytest
from support.command import pitbridge
from support.maven_plugin import PITBRIDGE, Installed, write_script


@pytest.fixture(scope="session")
def installed(tmp_path_factory) -> Installed:
    """Installs into a repository that borrows the user's downloads, but leaves their copy of the plugin alone."""
    folder = tmp_path_factory.mktemp("installed")
    (folder / "repository").mkdir()
    for group in Path.home().glob(".m2/repository/*"):
        if group.name != "pitbridge":
            (folder / "repository" / group.name).symlink_to(group)
    write_script(folder / "pitbridge", f'exec {PITBRIDGE} "$@"')
    options = f"-Dmaven.repo.local={folder / 'repository'}"
    environment = {
        "MAVEN_OPTS": f"{os.environ.get('MAVEN_OPTS', '')} {options}",
        "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}",
    }
    outcome = pitbridge(folder, "install-maven-plugin", environment=environment).succeeded()
    return Installed(outcome.stdout, environment)
