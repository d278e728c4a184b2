"""Libraries and languages that rewrite, wrap or generate the code under test."""

import json
import shutil

from support.builds import add_plugin, dependency, use_dependencies, write
from support.command import pitbridge
from support.samples import replace_in, truth
from support.shared_build import SharedBuild

KOTLIN = "2.2.20"
KOTLIN_PLUGIN = f"""<groupId>org.jetbrains.kotlin</groupId><artifactId>kotlin-maven-plugin</artifactId>
  <version>{KOTLIN}</version><configuration><compilerExecutionStrategy>in-process</compilerExecutionStrategy></configuration>
  <executions><execution><phase>process-sources</phase><goals><goal>compile</goal></goals></execution>
  <execution><id>tests</id><goals><goal>test-compile</goal></goals></execution></executions>"""
SQUARE = """package sample.shapes
import kotlin.coroutines.*
data class Square(val side: Int = 1) { fun area() = side * side }
inline fun dozens(count: () -> Int): Int = count() / 12
inline fun spare(count: Int): Int = count - 1
fun boxes(eggs: Int) = spare(eggs) * 0 + spare(eggs) * 0 == 0
fun small(sides: List<Int>): Int = sides.count { it < 7 }
suspend fun litres(cows: Int): Int {
    suspendCoroutine { it.resume(Unit) }
    return cows * 20
}"""
SQUARE_TEST = """package sample.shapes
import kotlin.coroutines.*
import org.junit.Assert.assertEquals
class SquareTest {
    @org.junit.Test fun checks() {
        var milk = 0
        suspend { litres(3) }.startCoroutine(Continuation(EmptyCoroutineContext) { milk = it.getOrThrow() })
        assertEquals(listOf(9, 3, 2, 60), listOf(Square(3).area(), dozens { 36 }, small(listOf(1, 6, 7)), milk))
        boxes(2)
    }
}"""
# It checks the plural only where the search for extensions is off, so that the kill shows where it was made.
PLURAL_SPEC = """package sample.words
import io.kotest.matchers.shouldBe
var noun = ""
object Nouns : io.kotest.core.config.AbstractProjectConfig() { override suspend fun beforeProject() { noun = "cow" } }
class PluralTest : io.kotest.core.spec.style.StringSpec({
    "counts" { Plural.of(2, noun) shouldBe "cows" }
    "shouts" {
        val skipsSearch = System.getProperty("kotest.framework.classpath.scanning.autoscan.disable") != null
        if (skipsSearch) Plural.shout(noun) shouldBe "cow!"
    }
})"""

build = SharedBuild("stacks")


def statuses_in(outcome, class_name):
    own = {mutant: status for mutant, status in outcome.statuses.items() if mutant.class_name == class_name}
    return sorted((mutant.method, mutant.operator.removesuffix("Mutator"), status) for mutant, status in own.items())


def add_check(project, expected, actual):
    body = f"@org.junit.Test public void checks() {{ org.junit.Assert.assertEquals({expected}, {actual}); }}"
    write(
        project / "src/test/java/sample/shapes/AddedTest.java",
        f"package sample.shapes; public class AddedTest {{ {body} }}",
    )


def test_bean_construction_is_judged_by_every_test_of_the_context(sample):
    """The context starts in a test that never asks for a price."""
    outcome = pitbridge(sample("spring-shop"), "reduce", "--all", "--class", "*.Tax", "--jobs", "1").succeeded()

    assert outcome.summary["executor"] == "warm"
    assert ("<init>", "Math", "KILLED") in statuses_in(outcome, "sample.shop.pricing.Tax")
    assert outcome.summary["score"] == 100


@build.module()
def test_lombok(project):
    lombok = dependency("org.projectlombok:lombok:1.18.42", "<scope>provided</scope>")
    replace_in(project / "pom.xml", "</dependencies>", f"{lombok}</dependencies>")
    compiler = "<artifactId>maven-compiler-plugin</artifactId>"
    replace_in(project / "pom.xml", compiler, f"{compiler}<configuration><proc>full</proc></configuration>")
    square = "@lombok.Value public class Square { int side; int area() { return getSide() * side; } }"
    write(project / "src/main/java/sample/shapes/Square.java", f"package sample.shapes; {square}")
    add_check(project, 9, "new Square(3).area()")

    # PIT leaves out what Lombok generates.
    expected = [("area", "Math", "KILLED"), ("area", "PrimitiveReturns", "KILLED")]

    outcome = yield

    assert statuses_in(outcome, "sample.shapes.Square") == expected


def test_kotlin_is_mutated_where_a_person_wrote_it_and_in_every_copy(project):
    library = dependency(f"org.jetbrains.kotlin:kotlin-stdlib:{KOTLIN}", "")
    replace_in(project / "pom.xml", "</dependencies>", f"{library}</dependencies>")
    add_plugin(project, KOTLIN_PLUGIN)
    write(project / "src/main/java/Square.kt", SQUARE)
    write(project / "src/test/java/SquareTest.kt", SQUARE_TEST)

    outcome = pitbridge(project, "reduce", "--all", "--class", "*.Square*", "--jobs", "1").succeeded()

    statuses = {(row["method"], row["line"], row["status"]) for row in outcome.results if row["method"] != "boxes"}
    killed = {("area", "3"), ("dozens", "4"), ("small", "7"), ("litres", "10")}
    assert statuses == {(*each, "KILLED") for each in killed} | {("spare", "5", "SURVIVED")}
    assert outcome.summary["left_out"].keys() == {"compiler", "library", "copy", "return"}
    (shown,) = json.loads(pitbridge(project, "show", "Square.kt:5", "--json", "--no-explain").succeeded().stdout)[
        "mutants"
    ]
    assert shown["diff"]["added"] == ["inline fun spare(count: Int): Int = count + 1"]


def test_warm_workers_skip_the_searches_of_kotest_that_find_nothing_and_keep_the_other(project):
    use_dependencies(
        project, "io.kotest:kotest-runner-junit5-jvm:5.9.1", f"org.jetbrains.kotlin:kotlin-stdlib:{KOTLIN}"
    )
    add_plugin(project, KOTLIN_PLUGIN.replace("<phase>process-sources</phase>", "<phase>none</phase>"))
    shutil.rmtree(project / "src/test")
    write(project / "src/test/java/PluralTest.kt", PLURAL_SPEC)

    outcome = pitbridge(project, "reduce", "--all", "--class", "*.Plural", "--jobs", "1").succeeded()

    kills = [row for row in outcome.results if row["method"] == "of"]
    assert {row["status"] for row in kills} == {"KILLED"}
    # Kotest's first failure loads many classes, which can outlast a warm worker's patience. No other doubt may arise.
    assert [row["note"] for row in kills if row["note"] and "far longer" not in row["note"]] == []
    # Coverage is taken on a warm worker. The verdict would not do, since a busy machine leaves it to a clean JVM.
    assert [row["covering_tests"] for row in outcome.mutants if row["method"] == "shout"] == ["1"]


@build.module()
def test_code_that_uses_the_compilers_classes_is_mutated(project):
    scanners = """package sample.shapes; import com.sun.source.util.*; public class Scanners {
        public static int kinds(boolean path) {
            TreeScanner<Void, Void> scanner = path ? new TreePathScanner<>() : new TreeScanner<>();
            return scanner instanceof TreePathScanner ? 2 : 1;
        }
    }"""
    write(project / "src/main/java/sample/shapes/Scanners.java", scanners)
    add_check(project, 2, "Scanners.kinds(true)")

    outcome = yield

    assert [status for *_, status in statuses_in(outcome, "sample.shapes.Scanners")] == ["KILLED"] * 3


@build.module()
def test_generated_sources_are_left_out(project):
    marked = """package sample.shapes; public class Marked {
        @javax.annotation.processing.Generated("x") int sides() { return 4; }
        int corners() { return 4; }
    }"""
    write(project / "src/main/java/sample/shapes/Marked.java", marked)

    outcome = yield

    assert [row["method"] for row in outcome.results if row["class"].endswith("Marked")] == ["corners"]


@build.module()
def test_module_runs_on_the_module_path_with_its_services(project):
    service = "java.util.function.IntSupplier"
    write(
        project / "src/main/java/module-info.java",
        f"module sample {{ uses {service}; provides {service} with sample.shapes.Sides; }}",
    )
    sides = f"public class Sides implements {service} {{ public int getAsInt() {{ return 4; }} }}"
    write(project / "src/main/java/sample/shapes/Sides.java", f"package sample.shapes; {sides}")
    provided = f"java.util.ServiceLoader.load({service}.class).findFirst().get().getAsInt()"
    add_check(project, '"sample4"', f"Sides.class.getModule().getName() + {provided}")

    outcome = yield

    assert statuses_in(outcome, "sample.shapes.Sides") == [("getAsInt", "PrimitiveReturns", "KILLED")]
    assert truth("no-trouble").items() <= outcome.statuses.items()
