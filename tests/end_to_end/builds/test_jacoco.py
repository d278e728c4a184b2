"""pitbridge leaves JaCoCo out of the build, whose argLine may still name JaCoCo's property."""

import pytest
from support.builds import add_plugin, configure_surefire
from support.command import pitbridge

JACOCO = """<groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId><version>0.8.12</version>
<executions><execution><goals><goal>prepare-agent</goal></goals><configuration>{}</configuration></execution>
</executions>"""


@pytest.mark.parametrize(
    ("configuration", "reference"), [("", "${argLine}"), ("<propertyName>agent</propertyName>", "@{agent}")]
)
def test_the_builds_own_test_run_starts_without_the_agent(project, configuration, reference):
    configure_surefire(project, f"<configuration><argLine>-Xss2m {reference}</argLine></configuration>")
    add_plugin(project, JACOCO.format(configuration))

    outcome = pitbridge(project, "reduce", "--all", "--executor", "build").succeeded()

    assert "KILLED" in {row["status"] for row in outcome.results}
