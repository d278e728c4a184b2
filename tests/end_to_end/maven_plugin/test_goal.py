"""The `reduce` goal in real Maven builds."""

import re
import zipfile
from xml.etree import ElementTree

import pytest
from support.maven_plugin import stand_in, write_script
from support.samples import REPOSITORY, replace_in, truth

from pitbridge.cli.app import app
from pitbridge.runtime.java import jar

FULL_RUNS = "<configuration><all>true</all><jobs>1</jobs></configuration>"
SINGULARS = {"classes": "class", "excludes": "exclude", "formats": "format", "testTasks": "test-task"}


def test_a_parallel_reactor_is_gated_once_on_the_builds_verdicts(installed, tmp_path):
    project = installed.reactor(tmp_path, FULL_RUNS)

    outcome = installed.maven(project, "-T2", "verify", "-Dpitbridge.failUnder=90")

    assert outcome.exit_code == 1
    assert "does not pass the gate" in outcome.stdout, outcome.output
    assert outcome.statuses == truth("no-trouble")
    assert outcome.stdout.count("report.html") == 1
    # A jar differs in every build, and a threshold is no test setting: either would void the stored verdicts.
    assert not re.search("core-1.0.jar|failUnder", (outcome.out / "export.json").read_text(encoding="utf-8"))
    assert "[WARNING] The score leaves out the modules that do not run this goal: extras" in outcome.stdout


def test_a_passing_build_keeps_its_pit_settings_and_starts_no_second_maven(installed, tmp_path):
    project = installed.single_module(tmp_path, FULL_RUNS)
    pit = """<plugin><groupId>org.pitest</groupId><artifactId>pitest-maven</artifactId><version>1.30.2</version>
        <configuration><excludedClasses>sample.words.*</excludedClasses><mutationThreshold>99</mutationThreshold>
        <historyOutputFile>history.bin</historyOutputFile></configuration></plugin>"""
    replace_in(project / "pom.xml", "</plugins>", f"{pit}</plugins>")
    (tmp_path / "bin").mkdir()
    write_script(tmp_path / "bin/mvn", "exit 1")
    without_maven = stand_in(project, f'PATH="{tmp_path}/bin:$PATH" exec pitbridge "$@"')

    outcome = installed.maven(project, "verify", "-Dpitbridge.failUnder=70", without_maven).succeeded()

    assert {row["class"] for row in outcome.results} == {"sample.shapes.Rectangle"}
    assert outcome.summary["gate"] == "passed"
    assert any(line.startswith("[INFO] ") and "75.0%" in line for line in outcome.stdout.splitlines())
    assert outcome.output.count("T E S T S") == 1


def plugin_properties():
    """The Java type of each parameter that a `pitbridge.` property sets."""
    with zipfile.ZipFile(jar("maven-plugin")) as archive:
        descriptor = ElementTree.fromstring(archive.read("META-INF/maven/plugin.xml"))
    settings = descriptor.find("mojos/mojo/configuration")
    return {each.tag: each.get("implementation") for each in settings if each.text == f"${{pitbridge.{each.tag}}}"}


def test_every_property_reaches_the_option_of_its_name(installed, tmp_path):
    project = installed.single_module(tmp_path)
    kinds = {
        name: kind for name, kind in plugin_properties().items() if name not in ("skip", "executable", "arguments")
    }
    properties = [f"-Dpitbridge.{name}={'true' if kind == 'boolean' else f'a {name}'}" for name, kind in kinds.items()]
    recorder = stand_in(project, r"""printf '%s\n' "$@" > received""")

    installed.maven(project, "pitbridge:reduce", *properties, "-Dpitbridge.arguments=--radius,1", recorder).succeeded()

    def option(name):
        spelt = "--" + SINGULARS.get(name, re.sub("[A-Z]", r"-\g<0>", name).lower())
        assert spelt in app["reduce"].assemble_argument_collection()
        return spelt if kinds[name] == "boolean" else f"{spelt}=a {name}"

    _, _, *options, radius, one = (project / "received").read_text(encoding="utf-8").splitlines()
    assert sorted(options) == sorted(map(option, kinds))
    assert "--fail-under=a failUnder" in options
    assert (radius, one) == ("--radius", "1")


def test_the_manual_lists_every_parameter():
    manual = (
        (REPOSITORY / "docs/maven.md").read_text(encoding="utf-8").partition("## Parameters")[2].partition("## ")[0]
    )
    first_cells = "".join(re.findall(r"(?m)^\|[^|]*", manual))

    assert set(re.findall(r"`(\w+)`", first_cells)) == plugin_properties().keys()


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("exit 4", "The mutation gate is undecided"),
        (r"printf 'error: 2 tests fail\n  CartTest\n' >&2; exit 3", "2 tests fail\n[ERROR]   CartTest"),
    ],
)
def test_any_other_ending_fails_the_build_with_its_cause(ending, message, installed, tmp_path):
    project = installed.single_module(tmp_path)

    outcome = installed.maven(project, "pitbridge:reduce", stand_in(project, ending))

    assert outcome.exit_code == 1
    assert message in outcome.stdout


@pytest.mark.parametrize("switch", ["-Dpitbridge.skip", "-DskipTests", "-Dmaven.test.skip"])
def test_a_skipped_goal_needs_no_python(switch, installed, tmp_path):
    project = installed.single_module(tmp_path)

    outcome = installed.maven(project, "pitbridge:reduce", switch, "-Dpitbridge.executable=./absent").succeeded()

    assert "[INFO] Skipped." in outcome.stdout


@pytest.mark.parametrize(
    ("script", "cause"), [(None, "Cannot start"), ("echo version=0.0.1", "is pitbridge 0.0.1, but")]
)
def test_a_missing_or_other_python_side_says_what_to_install(script, cause, installed, tmp_path):
    project = installed.single_module(tmp_path)
    if script:
        write_script(project / "other", script)

    outcome = installed.maven(project, "pitbridge:reduce", "-Dpitbridge.executable=./other")

    assert outcome.exit_code == 1
    assert cause in outcome.stdout
    assert "pipx install" in outcome.stdout


def test_a_skipped_last_module_still_applies_the_gate_to_a_part_of_the_build(installed, tmp_path):
    project = installed.reactor(tmp_path)
    skips = "<properties><pitbridge.skip>true</pitbridge.skip></properties></project>"
    replace_in(project / "app/pom.xml", "</project>", skips)

    outcome = installed.maven(project, "-pl", "core,app", "compile", "pitbridge:reduce", stand_in(project, "exit 1"))

    assert "on project app: The project does not pass the gate" in outcome.stdout
    assert "[WARNING] The score leaves out the modules that are not in this build: extras" in outcome.stdout


def test_a_gate_that_no_module_inherits_does_not_pass(installed, tmp_path):
    project = installed.reactor(tmp_path, "<inherited>false</inherited>")
    replace_in(project / "pom.xml", "<module>extras</module>", "")

    outcome = installed.maven(project, "verify")

    assert outcome.exit_code == 1
    assert "these modules inherit from: core, app" in outcome.stdout
