"""Tests run as Surefire runs them."""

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
    to_junit5,
    use_dependencies,
    write,
)
from support.samples import truth
from support.shared_build import SharedBuild

JACOCO = """<groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId><version>0.8.13</version>
  <executions><execution><goals><goal>prepare-agent</goal></goals></execution></executions>"""
SETTINGS = """<configuration>
  <argLine>@{argLine} ${neverDefined} --add-opens java.base/java.lang=ALL-UNNAMED "-Dgreeting=good day"</argLine>
  <excludes><exclude>**/Slow*</exclude></excludes>
  <excludesFile>excluded.txt</excludesFile>
  <excludedGroups>network</excludedGroups>
  <systemPropertyVariables><owner>${project.groupId}</owner></systemPropertyVariables>
  <systemPropertiesFile>test.properties</systemPropertiesFile>
  <environmentVariables><REGION>north</REGION></environmentVariables>
  <workingDirectory>${project.build.directory}/work</workingDirectory>
</configuration>"""
SAME_AGAIN = "<executions><execution><id>again</id><goals><goal>test</goal></goals></execution></executions>"
CHECK = """@org.junit.jupiter.api.BeforeEach void checkSettings() throws Exception {
    String.class.getDeclaredField("value").setAccessible(true);
    assertEquals("good day", System.getProperty("greeting"));
    assertEquals("sample", System.getProperty("owner"));
    assertEquals(null, System.getProperty("java.awt.headless"));
    assertEquals("cm", System.getProperty("unit"));
    assertEquals("north", System.getenv("REGION"));
    assertTrue(new java.io.File("").getAbsolutePath().endsWith("work"));
    assertFalse(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().toString().contains("jacoco"));
}"""

build = SharedBuild("surefire")


@build.module()
def test_settings_reach_the_tests_and_jacoco_stays_out(project):
    use_dependencies(project, JUNIT5)
    to_junit5(project)
    add_plugin(project, JACOCO)
    configure_surefire(project, SETTINGS + SAME_AGAIN)
    write(project / "excluded.txt", "# Too slow\n**/LongTest.java\n")
    write(project / "test.properties", "unit : cm\n")
    add_to_test(project, RECTANGLE_TEST, CHECK)
    for name, annotation in (("SlowTest", ""), ("LongTest", ""), ("ServerIT", ""), ("WebTest", "network")):
        tag = annotation and f'@org.junit.jupiter.api.Tag("{annotation}")'
        add_failing_test(project, name, tag, "org.junit.jupiter.api.Test")

    outcome = yield

    assert outcome.statuses == truth("no-trouble")
    assert {row["covering_tests"] for row in outcome.mutants if row["method"] == "of"} == {"1"}


@build.module()
def test_each_execution_keeps_its_own_settings(project):
    def execution(name, test):
        settings = f"<includes><include>{test}Test</include></includes><argLine>-Dsubject={test}</argLine>"
        head = f"<id>{name}</id><goals><goal>test</goal></goals>"
        return f"<execution>{head}<configuration>{settings}</configuration></execution>"

    executions = execution("default-test", "Rectangle") + execution("second", "Plural")
    configure_surefire(project, f"<executions>{executions}</executions>")
    for test, subject in ((RECTANGLE_TEST, "Rectangle"), (PLURAL_TEST, "Plural")):
        check = f'assertEquals("{subject}", System.getProperty("subject"));'
        add_to_test(project, test, f"@org.junit.Before public void checkSettings() {{ {check} }}")

    outcome = yield

    assert outcome.statuses == truth("no-trouble")


@build.module()
def test_provider_that_the_build_names_keeps_the_junit_platform_out(project):
    use_dependencies(project, JUNIT5, JUNIT4, "org.junit.vintage:junit-vintage-engine:5.13.1")
    provider = dependency("org.apache.maven.surefire:surefire-junit47:3.5.3", "")
    configure_surefire(project, f"<dependencies>{provider}</dependencies>")
    add_failing_test(project, "JupiterTest", test="org.junit.jupiter.api.Test")

    outcome = yield

    assert outcome.statuses == truth("no-trouble")
