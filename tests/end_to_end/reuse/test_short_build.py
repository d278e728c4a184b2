"""An ordinary edit is compiled without the build tool, into the classes that the build gives."""

import shutil

import pytest
from support.builds import JUNIT4, PLURAL_TEST, RECTANGLE_TEST, add_plugin, add_to_test, use_dependencies, write
from support.command import pitbridge, reduce_all
from support.samples import replace_in, truth

RECTANGLE = "src/main/java/sample/shapes/Rectangle.java"


def classes_of(project):
    return {path.relative_to(project): path.read_bytes() for path in project.glob("target/*classes/**/*.class")}


def used_the_build_tool(project):
    outcome = pitbridge(project, "export").succeeded()
    return "Building the project" in outcome.stderr


def test_edits_reach_the_classes_that_never_name_the_edited_one(project, tmp_path):
    write(project / "src/main/java/sample/A.java", "package sample; public class A { public static final int N = 1; }")
    write(project / "src/main/java/sample/B.java", "package sample; public class B extends A {}")
    add_to_test(
        project,
        RECTANGLE,
        "int constant() { Runnable r = new Runnable() { public void run() {} }; return sample.B.N; }",
    )
    add_to_test(project, PLURAL_TEST, "int constant() { return sample.B.N; }")
    assert used_the_build_tool(project)

    replace_in(project / "src/main/java/sample/A.java", "N = 1", "N = 2")
    replace_in(project / RECTANGLE, "new Runnable() { public void run() {} }", "() -> {}")
    assert not used_the_build_tool(project)

    built = shutil.copytree(project, tmp_path / "built", ignore=shutil.ignore_patterns("target"))
    assert used_the_build_tool(built)
    assert classes_of(project) == classes_of(built)


def test_error_is_shown_and_going_back_restores_the_classes(scored):
    before = classes_of(scored)
    replace_in(scored / RECTANGLE, "public int area()", "public int size()")
    pitbridge(scored, "reduce").assert_refused(3, "does not compile", "RectangleTest.java:12", "area()")

    replace_in(scored / RECTANGLE, "public int size()", "public int area()")

    outcome = reduce_all(scored)
    assert "Building" not in outcome.output
    assert (classes_of(scored), outcome.statuses) == (before, truth("no-trouble"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("public class", "class Second {} public class"),
        (
            "    @Test\n    public void hasAPerimeter",
            "public static class InnerTest {} @Test public void hasAPerimeter",
        ),
    ],
)
def test_edit_that_may_change_the_list_of_tests_goes_through_the_build_tool(scored, old, new):
    replace_in(scored / RECTANGLE_TEST, old, new)

    assert used_the_build_tool(scored)


def test_plugin_that_sees_the_classes_is_never_skipped(project):
    copy = "<copy file='target/classes/sample/words/Plural.class' tofile='target/seen'/>"
    add_plugin(
        project,
        "<artifactId>maven-antrun-plugin</artifactId><version>3.1.0</version><executions><execution>"
        "<phase>process-classes</phase><goals><goal>run</goal></goals>"
        f"<configuration><target>{copy}</target></configuration></execution></executions>",
    )
    assert used_the_build_tool(project)

    replace_in(project / RECTANGLE, "width * height", "height * width")

    assert used_the_build_tool(project)


def test_annotation_processor_sends_only_the_files_that_it_would_see_to_the_build_tool(project):
    use_dependencies(project, JUNIT4, "org.openjdk.jmh:jmh-generator-annprocess:1.37")
    assert used_the_build_tool(project)

    replace_in(project / RECTANGLE_TEST, "perimeter() > 0", "perimeter() > 1")
    assert not used_the_build_tool(project)

    add_to_test(project, RECTANGLE_TEST, "@org.openjdk.jmh.annotations.Benchmark public void speed() {}")
    assert used_the_build_tool(project)


def test_classes_that_javac_alone_does_not_give_are_noticed(scored):
    """As if the build had an option that its description lacks."""
    manifest = scored / "target/pitbridge/export.json"
    write(manifest, manifest.read_text().replace('"options":["-g"', '"options":["-g:lines,source"'))
    replace_in(scored / RECTANGLE, "width * height", "height * width")

    assert used_the_build_tool(scored)
