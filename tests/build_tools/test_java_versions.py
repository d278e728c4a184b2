import pytest

from pitbridge.build_tools.test_jvm import on_supported_java
from pitbridge.model.build import Build, Suite


@pytest.fixture
def java(tmp_path):
    def make(version):
        (tmp_path / version).mkdir(exist_ok=True)
        (tmp_path / version / "release").write_text(f'JAVA_VERSION="{version}"\n')
        return str(tmp_path / version / "bin" / "java")

    return make


def build_on(tool_java, test_java):
    suite = Suite(0, [], test_java, [], [], {}, {}, "", [], [], [], ignores_failures=False)
    return on_supported_java(Build([], [suite], tool_java, [], "", [], []))


def test_tests_leave_a_toolchain_that_is_too_old_for_pit(java):
    build = build_on(java("17.0.2"), java("1.8.0_452"))

    assert build.suites[0].java == java("17.0.2")
    assert "Java 11" in build.notes[0]


def test_pit_moves_to_a_toolchain_that_is_newer_than_the_build_tool(java):
    build = build_on(java("17.0.2"), java("25"))

    assert build.java == build.suites[0].java == java("25")
    assert build.notes == []
