from xml.etree import ElementTree

from support.samples import REPOSITORY

from pitbridge.runtime.java import PIT_VERSION


def test_jars_are_compiled_against_the_pit_that_runs():
    assert ElementTree.parse(REPOSITORY / "java-plugin/pom.xml").findtext(".//{*}pitest.version") == PIT_VERSION
