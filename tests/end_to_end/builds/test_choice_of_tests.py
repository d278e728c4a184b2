"""The tests that run are those that Surefire runs: none is lost, and none that it leaves out is added."""

from support.builds import (
    JUNIT4,
    JUNIT5,
    PLURAL_TEST,
    RECTANGLE_TEST,
    add_failing_test,
    add_plugin,
    add_to_test,
    configure_surefire,
    dependency,
    move,
    to_junit5,
    to_testng,
    use_dependencies,
    write,
)
from support.samples import replace_in, truth
from support.shared_build import SharedBuild

VINTAGE = "org.junit.vintage:junit-vintage-engine:5.13.1"
FAILS = "public void fails() { throw new AssertionError(); }"
FAILSAFE = """<artifactId>maven-failsafe-plugin</artifactId><version>3.5.3</version>
  <executions><execution><goals><goal>integration-test</goal><goal>verify</goal></goals></execution></executions>"""
SUITE_FILE = """<suite name="all"><parameter name="unit" value="cm"/>
  <test name="shapes"><classes><class name="sample.shapes.RectangleTest">
    <methods><exclude name="fails"/></methods></class></classes></test>
  <test name="words"><packages><package name="sample.words"/></packages></test></suite>"""

build = SharedBuild("choice-of-tests", "--test-task", "failsafe")


def configure(project, settings):
    configure_surefire(project, f"<configuration>{settings}</configuration>")


def rename_plural_test(project, name):
    """Surefire's own patterns then pass over it."""
    replace_in(project / PLURAL_TEST, "class PluralTest", f"class {name}")
    move(project / PLURAL_TEST, (project / PLURAL_TEST).with_name(f"{name}.java"))


@build.module()
def test_suite_and_enclosed_classes_under_a_surefire_that_scans_in_its_fork(project):
    replace_in(project / "pom.xml", ">3.5.3<", ">2.12<")
    add_failing_test(project, "Unmatched")
    rename_plural_test(project, "PluralChecks")
    members = "@org.junit.runners.Suite.SuiteClasses(sample.words.PluralChecks.class)"
    inner = f"@org.junit.runner.RunWith(org.junit.runners.Suite.class) {members} public static class Words {{}}"
    runner = "@org.junit.runner.RunWith(org.junit.experimental.runners.Enclosed.class)"
    write(project / "src/test/java/AllTest.java", f"{runner} public class AllTest {{ {inner} }}")

    assert (yield).statuses == truth("no-trouble")


@build.module("2.12.4", "3.5.3")
def test_categories_of_methods(project, version):
    replace_in(project / "pom.xml", ">3.5.3<", f">{version}<")
    configure(project, "<groups>sample.Fast</groups><excludedGroups>sample.Online</excludedGroups>")
    for name in ("Fast", "Online", "Web extends Online"):
        write(project / f"src/test/java/sample/{name.split()[0]}.java", f"package sample; public interface {name} {{}}")
    category = "@org.junit.experimental.categories.Category"
    for test in (project / RECTANGLE_TEST, project / PLURAL_TEST):
        write(test, test.read_text().replace("@Test", f"@Test {category}(sample.Fast.class)"))
    add_to_test(project, PLURAL_TEST, f"@Test {FAILS}")
    add_to_test(project, RECTANGLE_TEST, f"@Test {category}({{sample.Fast.class, sample.Web.class}}) {FAILS}")

    assert (yield).statuses == truth("no-trouble")


@build.module("junit4", "2.22.2", "3.5.3", "3.7.0")
def test_single_methods_left_out(project, version):
    if version != "junit4":
        replace_in(project / "pom.xml", ">3.5.3<", f">{version}<")
        use_dependencies(project, "org.junit.jupiter:junit-jupiter:5.6.3" if version < "3" else JUNIT5, JUNIT4)
        to_junit5(project)
        # Without the vintage engine, it is not run. From 3.6 on, Surefire adds that engine.
        if version < "3.6":
            add_failing_test(project, "OldTest")
    configure(project, "<test>*Test, !PluralTest#fail*</test>")
    add_to_test(project, PLURAL_TEST, f"@Test {FAILS}")

    assert (yield).statuses == truth("no-trouble")


@build.module()
def test_engines_parameters_and_further_dependencies(project):
    use_dependencies(project, JUNIT5, JUNIT4, VINTAGE)
    to_junit5(project)
    add_failing_test(project, "OldTest")
    add_failing_test(project, "SlowTest", test="org.junit.jupiter.api.Test")
    add_failing_test(project, "LongTest", test="org.junit.jupiter.api.Test")
    further = dependency("org.apache.commons:commons-lang3:3.18.0", "")
    configure(
        project,
        f"""<excludeJUnit5Engines>junit-vintage</excludeJUnit5Engines>
        <excludes><exclude>%regex[.*SlowTest.*],%regex[.*LongTest.*]</exclude></excludes>
        <properties><configurationParameters>junit.jupiter.testinstance.lifecycle.default = per_class
        </configurationParameters></properties>
        <systemPropertyVariables><url>mem:${{random.uuid}}</url></systemPropertyVariables>
        <additionalClasspathDependencies>{further}</additionalClasspathDependencies>
        <rerunFailingTestsCount>2</rerunFailingTestsCount>""",
    )
    checks = """@org.junit.jupiter.api.BeforeAll void isNotStatic() throws Exception {
        assertEquals("mem:${random.uuid}", System.getProperty("url"));
        Class.forName("org.apache.commons.lang3.Range");
    }"""
    add_to_test(project, PLURAL_TEST, checks)

    outcome = yield

    assert outcome.statuses == truth("no-trouble")
    assert [note for note in outcome.summary["notes"] if "Surefire's rerunFailingTestsCount" in note]


@build.module()
def test_testng_suite_file(project):
    use_dependencies(project, "org.testng:testng:7.11.0")
    to_testng(project)
    configure(project, "<suiteXmlFiles><file>suite.xml</file></suiteXmlFiles>")
    write(project / "suite.xml", SUITE_FILE)
    rename_plural_test(project, "PluralChecks")
    add_failing_test(project, "UnlistedTest", test="org.testng.annotations.Test")
    unit = '@org.testng.annotations.Parameters("unit") @org.testng.annotations.BeforeClass'
    add_to_test(project, RECTANGLE_TEST, f'@Test {FAILS} {unit} void has(String unit) {{ assertEquals("cm", unit); }}')

    assert (yield).statuses == truth("no-trouble")


@build.module()
def test_failsafe_when_asked_for(project):
    add_plugin(project, FAILSAFE)
    rename_plural_test(project, "PluralIT")

    assert (yield).statuses == truth("no-trouble")


@build.module()
def test_default_package_and_other_java_versions(project):
    source = "public class Fee { static int of(int price) { return price; } }"
    write(project / "src/main/java/Fee.java", source)
    check = "@org.junit.Test public void isThePrice() { org.junit.Assert.assertEquals(2, Fee.of(2)); }"
    write(project / "src/test/java/FeeTest.java", f"public class FeeTest {{ {check} }}")
    write(project / "src/main/java17/Fee.java", source)
    roots = "<compileSourceRoots>${project.basedir}/src/main/java17</compileSourceRoots>"
    later = f"<configuration>{roots}<multiReleaseOutput>true</multiReleaseOutput></configuration>"
    execution = f"<execution><id>later</id><goals><goal>compile</goal></goals>{later}</execution>"
    compiler = "<artifactId>maven-compiler-plugin</artifactId>"
    replace_in(project / "pom.xml", compiler, f"{compiler}<executions>{execution}</executions>")

    outcome = yield

    assert [row["status"] for row in outcome.results if row["class"] == "Fee"] == ["KILLED"]
    assert "META-INF/versions are not mutated" in outcome.output


@build.module()
def test_test_that_must_be_first_to_touch_logging(project):
    first = """public static class Manager extends java.util.logging.LogManager {}
    static { System.setProperty("java.util.logging.manager", Manager.class.getName()); }
    @Test public void hasItsManager() {
        assertEquals(Manager.class, java.util.logging.LogManager.getLogManager().getClass());
    }"""
    add_to_test(project, PLURAL_TEST, first)

    assert (yield).statuses == truth("no-trouble")
