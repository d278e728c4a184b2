"""What tests take from the machine is an input of their verdicts, and may be a secret."""

import sys

import pytest
from support.builds import write

from pitbridge.model.build import Build, Suite
from pitbridge.store.environment import named_variables
from pitbridge.store.fingerprint import global_inputs
from pitbridge.store.input_files import input_files
from pitbridge.store.withheld import for_another_machine, with_secrets_named


@pytest.fixture
def build(tmp_path):
    suite = Suite(0, [], sys.executable, [], [], {}, {}, "", [], [], [], False)
    return Build([], [suite], sys.executable, [], "", [], [str(tmp_path / "src")])


@pytest.mark.parametrize(
    ("file", "text", "is_named"),
    [
        ("CartTest.java", 'System.getenv("SHOP_MODE")', True),
        ("CartTest.java", 'String NAME = "SHOP_MODE"; String mode = System.getenv(NAME);', True),
        ("CartTest.java", '@EnabledIfEnvironmentVariable(named = "SHOP_MODE", matches = "slow")', True),
        ("CartSpec.scala", 'sys.env("SHOP_MODE")', True),
        ("application.yml", "mode: ${SHOP_MODE:quick}", True),
        ("application.conf", "mode = ${?SHOP_MODE}", True),
        ("log4j2.xml", '<Root level="${env:SHOP_MODE}"/>', True),
        ("CartTest.java", 'user.hasRole("SHOP_MODE")', False),
        ("CartTest.java", 'System.getenv("SHOP_MODES")', False),
    ],
)
def test_variable_counts_where_the_project_reads_it(build, tmp_path, monkeypatch, file, text, is_named):
    monkeypatch.setenv("SHOP_MODE", "slow")
    write(tmp_path / "src" / file, text)

    assert named_variables(build) == ({"SHOP_MODE": "slow"} if is_named else {})


@pytest.mark.parametrize(
    ("name", "values", "matters"),
    [
        ("SHOP_MODE", ["slow", "quick"], True),
        ("SHOP_MODE", ["true", "false"], True),
        ("TZ", ["UTC", "Asia/Tokyo"], True),
        ("LANG", ["en_GB.UTF-8", "tr_TR.UTF-8"], True),
        ("BUILD_NUMBER", ["7", "8"], False),
    ],
)
def test_changed_variable_voids_the_export_and_its_verdicts(build, tmp_path, monkeypatch, name, values, matters):
    write(tmp_path / "src/CartTest.java", 'System.getenv("SHOP_MODE")')
    inputs = []
    for value in values:
        monkeypatch.setenv(name, value)
        inputs.append((input_files(build, tmp_path, "").rest, global_inputs(build, tmp_path)))

    assert [one != other for one, other in zip(*inputs, strict=True)] == [matters, matters]


def test_password_from_the_environment_gives_digests_a_key_and_stays_on_this_machine(build, tmp_path, monkeypatch):
    write(tmp_path / "src/CartTest.java", 'static String pin = System.getenv("SHOP_PIN");')
    assert not with_secrets_named(build, tmp_path).suites[0].digest_key

    monkeypatch.setenv("SHOP_PIN", "1234")
    named = with_secrets_named(build, tmp_path)

    assert named.suites[0].digest_key
    assert list(named.suites[0].secrets.values()) == ["1234"]
    assert for_another_machine(named).suites[0].secrets == {}
