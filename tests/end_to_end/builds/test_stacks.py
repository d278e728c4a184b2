"""Libraries and languages that rewrite, wrap or generate the code under test."""

import json

from support.builds import add_plugin, dependency, write
from support.command import pitbridge, reduce_all
from support.samples import replace_in, truth
from support.shared_build import SharedBuild

KOTLIN = "2.2.20"
KOTLIN_PLUGIN = f"""<groupId>org.jetbrains.kotlin</groupId><artifactId>kotlin-maven-plugin</artifactId>
  <version>{KOTLIN}</version><configuration><compilerExecutionStrategy>in-process</compilerExecutionStrategy></configuration>
  <executions><execution><phase>process-sources</phase><goals><goal>compile</goal></goals></execution></executions>"""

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


def test_kotlin_beside_java(project):
    library = dependency(f"org.jetbrains.kotlin:kotlin-stdlib:{KOTLIN}", "")
    replace_in(project / "pom.xml", "</dependencies>", f"{library}</dependencies>")
    add_plugin(project, KOTLIN_PLUGIN)
    write(
        project / "src/main/java/Square.kt",
        "package sample.shapes\nclass Square(private val side: Int) { fun area() = side * side }",
    )
    add_check(project, 9, "new Square(3).area()")

    outcome = reduce_all(project)

    expected = [("area", "Math", "KILLED"), ("area", "PrimitiveReturns", "KILLED")]
    assert statuses_in(outcome, "sample.shapes.Square") == expected
    assert "src/main/java/Square.kt" in {row["source_path"] for row in outcome.results}
    shown = json.loads(pitbridge(project, "show", "Square.kt:2", "--json").succeeded().stdout)["mutants"]
    assert [(each["span"], each["occurrence"]) for each in shown] == [(None, 1)] * 2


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
