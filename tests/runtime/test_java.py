from xml.etree import ElementTree

import pytest
from support.samples import REPOSITORY

from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.java import PIT_VERSION, argument_file, quick_collector


def test_jars_are_compiled_against_the_pit_that_runs():
    assert ElementTree.parse(REPOSITORY / "java-plugin/pom.xml").findtext(".//{*}pitest.version") == PIT_VERSION


@pytest.mark.parametrize("variable", ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"])
def test_no_second_collector_is_chosen(monkeypatch, variable):
    assert quick_collector(environment={variable: "-Xmx1g"}) != []
    assert quick_collector(environment={variable: "-XX:+UseZGC"}) == []
    assert quick_collector(["-XX:+UseG1GC"]) == []


def test_argument_file_has_the_encoding_in_which_java_reads_it(monkeypatch, tmp_path):
    monkeypatch.setattr("pitbridge.runtime.java._ARGUMENT_ENCODING", "cp1252")

    argument_file(tmp_path / "arguments", ["C:/Renée"])

    assert (tmp_path / "arguments").read_bytes() == b'"C:/Ren\xe9e"'
    with pytest.raises(UsageError, match="'漢'"):
        argument_file(tmp_path / "arguments", ["C:/漢"])


def test_tests_may_fill_a_heap_that_the_build_limits():
    assert "-XX:NewRatio=9" in quick_collector(["-Xmx512m"])
    assert "-XX:NewRatio=9" not in quick_collector(["-ea"])
