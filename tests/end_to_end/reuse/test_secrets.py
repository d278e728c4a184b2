"""No value from the environment, the command line or the user's settings is stored."""

import zipfile

from support.builds import configure_surefire, write
from support.command import pitbridge

from pitbridge.store.export import require_export

PLANTED = {name: f"planted-{name.lower()}-7Qx" for name in ("VARIABLE", "ARGLINE", "FLAG", "SETTING", "UNNAMED_TOKEN")}
SUREFIRE = """<configuration><argLine>-Dfrom.argLine=${env.ARGLINE}</argLine>
<environmentVariables><PASSED_ON>${env.VARIABLE}</PASSED_ON></environmentVariables>
<systemPropertyVariables><from.settings>${setting}</from.settings></systemPropertyVariables></configuration>"""
SETTINGS = f"""<settings><profiles><profile><id>own</id><activation><activeByDefault>true</activeByDefault></activation>
<properties><setting>{PLANTED["SETTING"]}</setting></properties></profile></profiles></settings>"""
# Its tests have the values in their names, print them, copy them into a property and a field, and fail with them.
TEST = """package sample;
import java.util.*;
import org.junit.*;
import org.junit.runners.Parameterized;
@org.junit.runner.RunWith(Parameterized.class)
public class ValuesTest {
  static String last;
  @Parameterized.Parameter public String value;
  @Parameterized.Parameters(name = "{0}") public static List<String> values() {
    return List.of(System.getenv("PASSED_ON"), System.getProperty("from.argLine"), System.getProperty("from.flag"),
        System.getProperty("from.settings"), System.getenv("UNNAMED_TOKEN"));
  }
  @Test public void shouts() {
    System.out.println(value);
    System.setProperty("copy", last = value);
    Assert.assertTrue(value.startsWith("planted-") && sample.words.Plural.shout(value) != null);
  }
  @Test public void fails() { Assert.fail(value); }
}"""


def leaks(out, values):
    """The files that hold any of the values, also inside an archive."""
    files = {path: [path.read_bytes()] for path in out.rglob("*") if path.is_file()}
    for path in filter(zipfile.is_zipfile, files):
        with zipfile.ZipFile(path) as archive:
            files[path] += map(archive.read, archive.namelist())
    return [path for path, parts in files.items() if any(each.encode() in part for each in values for part in parts)]


def state_digests(out, project):
    return {digest for test in require_export(out, project).coverage.tests for digest in test.writes.values()} - {0}


def test_planted_values_reach_the_tests_and_no_file_and_a_changed_one_voids_the_verdicts(project, tmp_path):
    configure_surefire(project, SUREFIRE)
    write(project / "src/test/java/sample/ValuesTest.java", TEST)
    write(tmp_path / "settings.xml", SETTINGS)
    (temporary := tmp_path / "temporary").mkdir()
    environment = PLANTED | {"TMPDIR": str(temporary)}
    build = ("--", f"-Dfrom.flag={PLANTED['FLAG']}", "--global-settings", tmp_path / "settings.xml")
    reduce = ("reduce", "--all", "--skip-failing-tests", "--explain", *build)

    first = pitbridge(project, *reduce, environment=environment).succeeded()
    assert leaks(first.out, PLANTED.values()) == []
    assert list(temporary.glob("pitbridge-*")) == []
    assert "NO_COVERAGE" not in first.statuses.values()

    pitbridge(project, "run", environment=environment).assert_refused(2, "-Dfrom.flag=", "again after --")
    assert "0 representatives judged" in pitbridge(project, "run", *build, environment=environment).succeeded().stdout

    # The digests of the field that the tests have set would let anyone try guesses, if no key went into them.
    digests = state_digests(first.out, project)
    other = ("--skip-failing-tests", "--out", tmp_path / "other", *build)
    pitbridge(project, "export", *other, environment=environment | {"PITBRIDGE_KEY": "another"}).succeeded()
    assert digests
    assert digests.isdisjoint(state_digests(tmp_path / "other", project))

    changed = pitbridge(project, *reduce, environment=environment | {"VARIABLE": "planted-other"}).succeeded()
    assert (changed.summary["reused"], changed.statuses) == (0, first.statuses)
    assert "a value from outside the project" in changed.stderr
