"""No setting of a build is passed over in silence."""

import pytest
from support.builds import write

from pitbridge.build_tools.maven.calls import maven_call
from pitbridge.build_tools.maven.surefire_parameters import PARAMETERS
from pitbridge.build_tools.pit_settings import PitSettings
from pitbridge.model.settings import Settings


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"reuseForks": True, "rerunFailingTestsCount": 0, "trimStackTrace": True, "groups": "fast"}, []),
        (
            {"reuseForks": False, "rerunFailingTestsCount": 2, "excludedEnvironmentVariables": ["HOME"]},
            ["rerunFailingTestsCount", "excludedEnvironmentVariables"],
        ),
        ({"ofALaterVersion": "on", "withOnlyItsDefault": "on"}, ["ofALaterVersion"]),
    ],
)
def test_surefire_parameter_is_named_unless_it_is_honoured_or_harmless(values, named):
    notes = list(PARAMETERS.notes("Surefire", values, configured=["ofALaterVersion"]))

    assert [note.split()[4].strip(".,") for note in notes] == named


def test_both_plugins_give_pit_the_same_options():
    maven = PitSettings({"mutators": "MATH, INCREMENTS", "timeoutConstant": "9000", "maxSurviving": "-1"})
    gradle = PitSettings(
        {"mutators": ["MATH", "INCREMENTS"], "timeoutConstInMillis": "9000", "mainSourceSets": ["main"]}
    )

    assert maven.options([], [], "") == gradle.options([], [], "") != PitSettings({}).options([], [], "")
    assert [*maven.notes(), *gradle.notes()] == []


@pytest.mark.parametrize(
    ("name", "option", "rounds"),
    [
        ("mutationThreshold", "--fail-under 80", True),
        ("testStrengthThreshold", "--fail-under-strength 80", True),
        ("maxSurviving", "--max-survivors 80", False),
    ],
)
def test_threshold_of_pit_is_named_with_its_option(name, option, rounds):
    (note,) = PitSettings({name: "80"}).notes()

    assert name in note
    assert option in note
    assert ("PIT rounds" in note) == rounds


def test_quick_start_of_maven_leaves_javac_enough_stack(tmp_path, monkeypatch):
    monkeypatch.delenv("MAVEN_OPTS", raising=False)
    assert "-Xss" in maven_call(Settings(tmp_path, tmp_path), tmp_path).environment["MAVEN_OPTS"]

    write(tmp_path / ".mvn/jvm.config", "-Xss64m")

    assert maven_call(Settings(tmp_path, tmp_path), tmp_path).environment["MAVEN_OPTS"] == ""
