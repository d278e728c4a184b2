"""One score over the modules of a Maven reactor."""

import pytest
from support.builds import JUNIT4, PLURAL_TEST, RECTANGLE_TEST, add_to_test, dependency, move, write
from support.command import reduce_all
from support.samples import replace_in, truth

PARENT = "<parent><groupId>sample</groupId><artifactId>no-trouble</artifactId><version>1.0</version></parent>"
TEST_JAR = """<build><plugins><plugin><artifactId>maven-jar-plugin</artifactId><version>3.4.2</version>
  <executions><execution><goals><goal>test-jar</goal></goals></execution></executions></plugin></plugins></build>"""
MODULES = """<packaging>pom</packaging>
  <modules><module>shapes</module><module>words</module><module>empty</module><module>bom</module></modules>
  <profiles><profile><id>checked</id><modules><module>checks</module></modules></profile></profiles>"""


@pytest.fixture
def reactor(project):
    """`words` needs `shapes` and its test jar. `checks` has only a test, which covers code of both."""

    def module(name, body=""):
        head = f"<project><modelVersion>4.0.0</modelVersion>{PARENT}<artifactId>{name}</artifactId>"
        write(project / name / "pom.xml", f"{head}{body}</project>")

    def needs(*dependencies):
        return f"<dependencies>{''.join(dependencies)}{dependency(JUNIT4)}</dependencies>"

    replace_in(project / "pom.xml", "<version>1.0</version>", f"<version>1.0</version>{MODULES}")
    module("shapes", TEST_JAR)
    shapes = dependency("sample:shapes:1.0", "")
    module("words", needs(shapes, dependency("sample:shapes:1.0", "<type>test-jar</type><scope>test</scope>")))
    module("checks", needs(dependency("sample:words:1.0", "")))
    module("empty")
    module("bom", "<packaging>pom</packaging>")
    add_to_test(project, PLURAL_TEST, "private final Object fromTheTestJar = new sample.shapes.RectangleTest();")
    for name, test in (("shapes", RECTANGLE_TEST), ("words", PLURAL_TEST)):
        move(project / test, project / name / test)
        move(project / "src/main/java/sample" / name, project / name / "src/main/java/sample" / name)
    write(
        project / "checks/src/test/java/sample/ChecksTest.java",
        """package sample;
        public class ChecksTest {
            @org.junit.Test public void checksBothModules() {
                org.junit.Assert.assertEquals("a!", sample.words.Plural.shout("a"));
                org.junit.Assert.assertEquals(10, new sample.shapes.Rectangle(3, 2).perimeter());
            }
        }""",
    )
    return project


def truth_of(package):
    return {mutant: status for mutant, status in truth("no-trouble").items() if package in mutant.class_name}


@pytest.mark.parametrize("executor", ["warm", pytest.param("pit", marks=pytest.mark.slow)])
def test_tests_of_every_module_count_and_no_mutant_counts_twice(reactor, executor):
    outcome = reduce_all(reactor, "--", "-Pchecked", executor=executor)

    killed = {mutant: "KILLED" for mutant in truth("no-trouble") if mutant.method in {"shout", "perimeter"}}
    assert outcome.statuses == truth("no-trouble") | killed
    assert {row["module"] for row in outcome.results} == {"shapes", "words"}
    assert "shapes  87.5%" in outcome.stdout


def test_pl_chooses_the_modules(reactor):
    assert reduce_all(reactor, "--", "-pl", "shapes").statuses == truth_of("shapes")


def test_start_inside_a_module_builds_its_siblings_and_notices_their_changes(reactor):
    assert reduce_all(reactor / "words").statuses == truth_of("words")

    replace_in(reactor / "shapes/src/main/java/sample/shapes/Rectangle.java", "width * height", "height * width")

    assert reduce_all(reactor / "words").summary["reused"] == 0
