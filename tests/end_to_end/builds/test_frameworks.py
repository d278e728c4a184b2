"""The same assertions give the same verdicts in every test framework."""

from support.builds import (
    JUNIT4,
    JUNIT5,
    PLURAL_TEST,
    RECTANGLE_TEST,
    add_to_test,
    to_junit5,
    to_testng,
    use_dependencies,
    write,
)
from support.samples import truth
from support.shared_build import SharedBuild

EVERY_KIND_OF_TEST = """package sample.shapes;

import static org.junit.jupiter.api.Assertions.*;

import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RectangleTest {
    @TestFactory
    Stream<DynamicTest> multipliesItsSides() {
        return Stream.of(1, 2).map(side ->
            DynamicTest.dynamicTest("side", () -> assertEquals(3 * side, new Rectangle(3, side).area())));
    }

    @Nested
    class Perimeter {
        @Test
        void isPositive() {
            assertTrue(new Rectangle(3, 2).perimeter() > 0);
            assertEquals("main", Thread.currentThread().getName(), "tests must not run in parallel");
        }

        @Disabled
        @Test
        void isExact() {
            assertEquals(10, new Rectangle(3, 2).perimeter());
        }
    }

    @ParameterizedTest
    @CsvSource({"3, 2, true", "2, 3, false"})
    void knowsWhetherItIsWide(int width, int height, boolean isWide) {
        assertEquals(isWide, new Rectangle(width, height).isWide());
    }
}
"""
JUNIT3_TEST = """package sample.words;

public class PluralTest extends junit.framework.TestCase {
    public void testAddsAnSToSeveral() {
        assertEquals("cats", Plural.of(2, "cat"));
    }
}
"""

build = SharedBuild("frameworks")


@build.module("5.6.3", "6.0.3")
def test_dynamic_nested_parameterised_and_disabled_tests(project, version):
    use_dependencies(project, f"org.junit.jupiter:junit-jupiter:{version}")
    to_junit5(project)
    write(project / RECTANGLE_TEST, EVERY_KIND_OF_TEST)
    parallel = "junit.jupiter.execution.parallel"
    write(
        project / "src/test/resources/junit-platform.properties",
        f"{parallel}.enabled=true\n{parallel}.mode.default=concurrent\n",
    )

    outcome = yield

    assert outcome.statuses == truth("no-trouble")


@build.module()
def test_junit3_and_junit4_on_the_vintage_engine_beside_junit5(project):
    use_dependencies(project, JUNIT5, JUNIT4, "org.junit.vintage:junit-vintage-engine:5.13.1")
    write(project / PLURAL_TEST, JUNIT3_TEST)

    outcome = yield

    assert outcome.statuses == truth("no-trouble")


@build.module()
def test_junit3_by_itself(project):
    use_dependencies(project, "junit:junit:3.8.2")
    write(project / PLURAL_TEST, JUNIT3_TEST)
    (project / RECTANGLE_TEST).unlink()

    uncovered = {mutant: "NO_COVERAGE" for mutant in truth("no-trouble") if "Rectangle" in mutant.class_name}

    outcome = yield

    assert outcome.statuses == truth("no-trouble") | uncovered


@build.module()
def test_jupiter_api_without_its_engine(project):
    use_dependencies(project, "org.junit.jupiter:junit-jupiter-api:5.13.1")
    to_junit5(project)

    outcome = yield

    assert outcome.statuses == truth("no-trouble")


@build.module()
def test_testng(project):
    use_dependencies(project, "org.testng:testng:7.11.0")
    to_testng(project)

    outcome = yield

    assert outcome.statuses == truth("no-trouble")


@build.module()
def test_data_provider_that_throws_fails_its_test_as_under_surefire(project):
    use_dependencies(project, "org.testng:testng:7.11.0")
    to_testng(project)
    members = """@org.testng.annotations.DataProvider public Object[] letters() {
            return new Object[] {Plural.shout("cat").charAt(0)}; }
        @Test(dataProvider = "letters") public void takesAny(char letter) {}"""
    add_to_test(project, PLURAL_TEST, members)

    outcome = yield

    assert [status for mutant, status in outcome.statuses.items() if mutant.method == "shout"] == ["KILLED"]


@build.module()
def test_initialiser_meets_every_test_of_its_class(project):
    members = """private static final String LOUD = Plural.shout("cat");
        @Test public void b() { assertEquals("cat!", LOUD); }
        @Test public void aaIgnoresIt() {}"""
    add_to_test(project, PLURAL_TEST, members)

    outcome = yield

    statuses = outcome.statuses

    assert [status for mutant, status in statuses.items() if mutant.method == "shout"] == ["KILLED"]


@build.module()
def test_tests_that_pass_only_in_junits_own_order_are_not_refused(project):
    members = """private static boolean isPrepared;
        @Test public void z() { isPrepared = true; }
        @Test public void aaNeedsIt() { assertEquals(true, isPrepared); }"""
    add_to_test(project, PLURAL_TEST, members)

    outcome = yield

    assert outcome.statuses == truth("no-trouble")


@build.module("5.6.3", "5.13.1")
def test_the_one_killer_among_hundreds_of_cases_is_found(project, version):
    use_dependencies(project, f"org.junit.jupiter:junit-jupiter:{version}")
    to_junit5(project)
    members = """static java.util.stream.IntStream numbers() { return java.util.stream.IntStream.range(0, 400); }
        @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.MethodSource("numbers")
        void shouts(int number) { if (Plural.shout("a").isEmpty()) { assertEquals(false, number == 399); } }"""
    add_to_test(project, PLURAL_TEST, members)

    outcome = yield

    (shout,) = [row for row in outcome.results if row["method"] == "shout"]

    assert shout["status"] == "KILLED"
    assert shout["killing_test"].endswith("#400]")
