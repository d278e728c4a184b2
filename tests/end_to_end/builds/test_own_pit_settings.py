"""What a project has told PIT holds for pitbridge too."""

from support.builds import RECTANGLE_TEST, add_failing_test, add_to_test, write
from support.samples import replace_in, truth
from support.shared_build import SharedBuild

PIT = "<groupId>org.pitest</groupId><artifactId>pitest-maven</artifactId><version>1.15.0</version>"
SETTINGS = """<configuration>
  <targetClasses><param>sample.shapes.*</param></targetClasses>
  <targetTests><param>sample.*</param></targetTests>
  <excludedMethods><param>isWide</param></excludedMethods>
  <excludedTestClasses><param>*.SlowTest</param></excludedTestClasses>
  <mutators><mutator>MATH</mutator></mutators>
  <jvmArgs><arg>-Dunit=cm</arg></jvmArgs>
  <mutationThreshold>100</mutationThreshold>
</configuration>"""
PLUGINS = f"<plugins><plugin>{PIT}{SETTINGS}</plugin></plugins>"
EXECUTION = f"<executions><execution><goals><goal>mutationCoverage</goal></goals>{SETTINGS}</execution></executions>"


def in_an_execution(project):
    replace_in(project / "pom.xml", "</plugins>", f"<plugin>{PIT}{EXECUTION}</plugin></plugins>")


def in_a_profile(project):
    profile = f"<profiles><profile><id>pit</id><build>{PLUGINS}</build></profile></profiles>"
    replace_in(project / "pom.xml", "</project>", f"{profile}</project>")


def managed_by_a_parent(project):
    name = "<groupId>sample</groupId><artifactId>parent</artifactId><version>1.0</version>"
    build = f"<packaging>pom</packaging><build><pluginManagement>{PLUGINS}</pluginManagement></build>"
    write(project / "parent/pom.xml", f"<project><modelVersion>4.0.0</modelVersion>{name}{build}</project>")
    replace_in(
        project / "pom.xml",
        "</modelVersion>",
        f"</modelVersion><parent>{name}<relativePath>parent</relativePath></parent>",
    )


PLACES = {place.__name__: place for place in (in_an_execution, in_a_profile, managed_by_a_parent)}
build = SharedBuild("own-pit-settings", "--", "-Ppit")


@build.module(*PLACES)
def test_settings_are_honoured_and_the_other_version_is_named(project, place):
    PLACES[place](project)
    add_failing_test(project, "SlowTest")
    add_to_test(
        project, RECTANGLE_TEST, '@Test public void hasAUnit() { assertEquals("cm", System.getProperty("unit")); }'
    )

    outcome = yield

    assert outcome.statuses == {
        key: value for key, value in truth("no-trouble").items() if key.operator == "MathMutator"
    }
    assert "names PIT 1.15.0, but PIT 1.30.2 runs" in outcome.output
