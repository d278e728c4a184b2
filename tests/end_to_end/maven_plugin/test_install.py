"""`pitbridge install-maven-plugin`. That a build can use what it installs is shown by the goal's tests."""

import tomllib
from xml.etree import ElementTree

import pytest
from support.command import pitbridge
from support.samples import REPOSITORY

from pitbridge.runtime.java import jar

VERSION = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]


def test_standard_output_is_only_the_element_for_this_version(installed):
    element = ElementTree.fromstring(installed.element)

    assert (element.tag, element.findtext("version"), element.findtext(".//goal")) == ("plugin", VERSION, "reduce")


def test_the_plugin_is_deployed_to_a_teams_repository_whatever_pom_is_near(installed, tmp_path):
    (tmp_path / "pom.xml").write_text("not a pom", encoding="utf-8")
    arguments = ["--deploy-to", (tmp_path / "team").as_uri(), "--server", "team"]

    pitbridge(tmp_path, "install-maven-plugin", *arguments, environment=installed.environment).succeeded()

    deployed = tmp_path / f"team/pitbridge/pitbridge-maven-plugin/{VERSION}/pitbridge-maven-plugin-{VERSION}.jar"
    assert deployed.read_bytes() == jar("maven-plugin").read_bytes()
    assert deployed.with_suffix(".pom").is_file()


@pytest.mark.parametrize(
    ("arguments", "evidence"),
    [
        (["--server", "team"], "--deploy-to"),
        (["--deploy-to", "team"], "needs a URL"),
        (["--", "-s", "absent.xml"], "absent.xml"),
    ],
)
def test_a_failure_names_its_cause_and_prints_no_element(arguments, evidence, installed, tmp_path):
    outcome = pitbridge(tmp_path, "install-maven-plugin", *arguments, environment=installed.environment)

    outcome.assert_refused(2, evidence)
    assert outcome.stdout == ""
