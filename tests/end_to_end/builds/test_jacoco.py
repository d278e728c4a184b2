"""pitbridge leaves JaCoCo out of the build, whose argLine may still name JaCoCo's property."""

import pytest
from support.builds import RECTANGLE_TEST, add_plugin, add_to_test, configure_surefire
from support.command import pitbridge, reduce_all
from support.samples import truth

JACOCO = """<groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId><version>{}</version>
<executions><execution><goals><goal>prepare-agent</goal></goals><configuration>{}</configuration></execution>
</executions>"""


@pytest.mark.parametrize(
    ("configuration", "reference"), [("", "${argLine}"), ("<propertyName>agent</propertyName>", "@{agent}")]
)
def test_the_builds_own_test_run_starts_without_the_agent(project, configuration, reference):
    configure_surefire(project, f"<configuration><argLine>-Xss2m {reference}</argLine></configuration>")
    add_plugin(project, JACOCO.format("0.8.12", configuration))

    outcome = pitbridge(project, "reduce", "--all", "--executor", "build").succeeded()

    assert "KILLED" in {row["status"] for row in outcome.results}


def test_tests_may_rely_on_an_old_agent_to_open_java_lang(project):
    add_plugin(project, JACOCO.format("0.8.8", ""))
    reflection = 'String.class.getDeclaredField("value").setAccessible(true);'
    add_to_test(project, RECTANGLE_TEST, f"@Test public void reflects() throws Exception {{ {reflection} }}")

    outcome = reduce_all(project, "--audit", "1")

    assert outcome.statuses == truth("no-trouble")
    assert outcome.summary["audit"]["differences"] == []
