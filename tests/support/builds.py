"""Writes poms and Java tests, to set the code of `no-trouble` into other builds."""

import shutil
from pathlib import Path

from pitbridge.runtime.java import PIT_VERSION
from support.samples import replace_in

JUNIT4 = "junit:junit:4.13.2"
JUNIT5 = "org.junit.jupiter:junit-jupiter:5.13.1"
RECTANGLE_TEST = "src/test/java/sample/shapes/RectangleTest.java"
PLURAL_TEST = "src/test/java/sample/words/PluralTest.java"


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def move(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(source, destination)


def dependency(coordinates: str, more: str = "<scope>test</scope>") -> str:
    group, artifact, version = coordinates.split(":")
    names = f"<groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version>"
    return f"<dependency>{names}{more}</dependency>"


def use_dependencies(project: Path, *coordinates: str) -> None:
    before, _, rest = (project / "pom.xml").read_text(encoding="utf-8").partition("<dependencies>")
    after = rest.partition("</dependencies>")[2]
    write(project / "pom.xml", f"{before}<dependencies>{''.join(map(dependency, coordinates))}</dependencies>{after}")


def configure_surefire(project: Path, elements: str) -> None:
    surefire = "<artifactId>maven-surefire-plugin</artifactId>"
    replace_in(project / "pom.xml", surefire, surefire + elements)


def add_plugin(project: Path, plugin: str) -> None:
    replace_in(project / "pom.xml", "</plugins>", f"<plugin>{plugin}</plugin></plugins>")


def to_junit5(project: Path, *tests: str) -> None:
    for test in tests or (RECTANGLE_TEST, PLURAL_TEST):
        text = (
            (project / test).read_text(encoding="utf-8").replace("org.junit.Assert", "org.junit.jupiter.api.Assertions")
        )
        write(project / test, text.replace("org.junit.Test", "org.junit.jupiter.api.Test"))


def to_testng(project: Path) -> None:
    for test in (RECTANGLE_TEST, PLURAL_TEST):
        text = (project / test).read_text(encoding="utf-8").replace("org.junit.Assert", "org.testng.AssertJUnit")
        write(project / test, text.replace("org.junit.Test", "org.testng.annotations.Test"))


def add_to_test(project: Path, test: str, members: str) -> None:
    text = (project / test).read_text(encoding="utf-8").rstrip().removesuffix("}")
    write(project / test, f"{text}\n{members}\n}}\n")


def add_failing_test(project: Path, name: str, annotation: str = "", test: str = "org.junit.Test") -> None:
    """It must never run: if it does, the whole run is refused."""
    body = f"@{test} public void fails() {{ throw new AssertionError(); }}"
    write(
        project / f"src/test/java/sample/{name}.java", f"package sample; {annotation} public class {name} {{ {body} }}"
    )


def mutate_only(project: Path, classes: str, mutators: str = "DEFAULTS") -> None:
    """As `--class` and `--mutators` do, but for one module."""
    settings = f"<targetClasses>{classes}</targetClasses><mutators>{mutators}</mutators>"
    pit = f"<groupId>org.pitest</groupId><artifactId>pitest-maven</artifactId><version>{PIT_VERSION}</version>"
    add_plugin(project, f"{pit}<configuration>{settings}</configuration>")
