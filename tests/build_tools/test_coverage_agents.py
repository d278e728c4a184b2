import pytest

from pitbridge.build_tools.test_jvm import without_coverage_agents

MAVEN_AGENT = "-javaagent:/m2/org.jacoco.agent-{}-runtime.jar=destfile=/shop-0.8.5/jacoco.exec"
GRADLE_AGENT = "-javaagent:build/tmp/jacocoagent.jar=destfile=test.exec"
OPENS = ["--add-opens=java.base/java.lang=ALL-UNNAMED"]


@pytest.mark.parametrize(
    ("version", "added"), [("0.8.2", []), ("0.8.3", OPENS), ("0.8.8", OPENS), ("0.8.9", []), ("0.8.30", [])]
)
def test_java_lang_is_opened_where_the_agent_would_open_it(version, added):
    assert without_coverage_agents(["-ea", MAVEN_AGENT.format(version)]) == ["-ea", *added]
    assert without_coverage_agents(["-ea", GRADLE_AGENT], version) == ["-ea", *added]


def test_nothing_is_opened_where_the_agent_is_turned_off():
    assert without_coverage_agents(["-ea"], "0.8.8") == ["-ea"]
