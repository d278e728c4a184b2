"""Verdicts stand while all that they depended on is unchanged, and no longer."""

import shutil

import pytest
from support.builds import JUNIT4, JUNIT5, PLURAL_TEST, RECTANGLE_TEST, add_to_test, to_junit5, use_dependencies, write
from support.command import reduce_all
from support.holding import IN_WARM_WORKER, held_run
from support.samples import replace_in, truth

RECTANGLE = "src/main/java/sample/shapes/Rectangle.java"


def run_again(outcome):
    return {mutant.method for mutant, source in outcome.sources.items() if source == "run"}


def test_nothing_changed_runs_neither_maven_nor_a_mutant(scored):
    outcome = reduce_all(scored)

    assert outcome.statuses == truth("no-trouble")
    assert outcome.summary["executed"] == 0
    assert "Building" not in outcome.output


def test_moved_lines_and_comments_cost_nothing(scored):
    replace_in(scored / RECTANGLE, "public final class", "// A shape.\n\n\npublic final class")
    replace_in(scored / RECTANGLE_TEST, "public class", "// Its tests.\npublic class")

    outcome = reduce_all(scored)

    assert outcome.statuses == truth("no-trouble")
    assert outcome.summary["executed"] == 0
    assert "again for 0 of 2 test classes" in outcome.output


def test_edited_method_is_judged_again_and_other_kills_stand(scored):
    replace_in(scored / RECTANGLE, "width * height", "height * width")

    outcome = reduce_all(scored)

    assert outcome.statuses == truth("no-trouble")
    assert "area" in run_again(outcome)
    assert {"of", "isWide"}.isdisjoint(run_again(outcome))
    assert "ran code that has changed" in outcome.output


def test_weakened_test_loses_its_kills(scored):
    replace_in(scored / RECTANGLE_TEST, "assertEquals(6, new Rectangle(3, 2).area());", "new Rectangle(3, 2).area();")

    survivors = {mutant: "SURVIVED" for mutant in truth("no-trouble") if mutant.method == "area"}
    assert reduce_all(scored).statuses == truth("no-trouble") | survivors


def test_new_test_meets_the_survivors_and_the_baseline_shows_it(scored, tmp_path):
    baseline = shutil.copytree(scored / "target/pitbridge", tmp_path / "baseline")
    check = "org.junit.Assert.assertFalse(new Rectangle(2, 2).isWide());"
    test = f"package sample.shapes; public class SquareTest {{ @org.junit.Test public void square() {{ {check} }} }}"
    write(scored / "src/test/java/sample/shapes/SquareTest.java", test)

    outcome = reduce_all(scored, "--baseline", baseline)

    assert outcome.summary["reused"] == 8
    assert outcome.summary["baseline"]["change"] == pytest.approx(100 / 11, abs=0.01)
    assert len(outcome.summary["baseline"]["fixed_survivors"]) == 1


def test_changed_resource_voids_the_kill_that_it_made(project):
    least = 'Integer.parseInt(java.util.ResourceBundle.getBundle("least").getString("n"))'
    check = f"new Rectangle(3, 2).perimeter() >= {least}"
    add_to_test(project, RECTANGLE_TEST, f"@Test public void isLong() {{ assertTrue({check}); }}")
    write(project / "src/test/resources/least.properties", "n=10")
    assert reduce_all(project).statuses != truth("no-trouble")

    write(project / "src/test/resources/least.properties", "n=1")
    outcome = reduce_all(project)

    assert outcome.statuses == truth("no-trouble")
    assert "resources changed" in outcome.output


def test_added_method_leaves_the_other_verdicts_standing(scored):
    add_to_test(scored, RECTANGLE, "public static int none() { return 0; } public int shorter() { return height; }")

    outcome = reduce_all(scored)

    assert outcome.summary["executed"] == 0
    assert {mutant: status for mutant, status in outcome.statuses.items() if mutant.method != "shorter"} == truth(
        "no-trouble"
    )


def test_added_field_voids_every_verdict_though_no_method_changed(scored):
    add_to_test(scored, RECTANGLE, "int unused;")

    outcome = reduce_all(scored)

    assert outcome.summary["reused"] == 0
    assert "fields, methods or annotations of sample.shapes.Rectangle changed" in outcome.output


def test_added_methods_that_a_test_meets_without_naming_them_void_its_kills(project):
    """Each edit makes the strict check a lax one: by overriding, by hiding, by reflection or in a helper."""
    main, test = project / "src/main/java/sample", project / "src/test/java/sample"
    parent = "public int own() { return 1; } public static int shared() { return 1; }"
    write(main / "Parent.java", f"package sample; public class Parent {{ {parent} }}")
    write(main / "Child.java", "package sample; public class Child extends Parent { /**/ }")
    write(main / "Bean.java", "package sample; public class Bean { /**/ }")
    write(test / "Fake.java", "package sample; public class Fake extends Parent { /**/ }")
    check = """@Test public void strictly() {
        sample.Parent child = new sample.Child(), fake = new sample.Fake();
        int n = child.own() * fake.own() * sample.Child.shared() * (String.valueOf(child).isEmpty() ? 0 : 1);
        n *= 1 - sample.Bean.class.getDeclaredMethods().length;
        assertEquals(10 * n, new Rectangle(3, 2).perimeter() * n);
    }"""
    add_to_test(project, RECTANGLE_TEST, check)
    only_shapes = ("--class", "sample.shapes.*")
    strict = reduce_all(project, *only_shapes).statuses
    lax = {mutant: status for mutant, status in truth("no-trouble").items() if mutant in strict}
    assert strict != lax

    edits = [
        (main / "Child.java", "public int own() { return 0; }", True),
        (main / "Child.java", "public static int shared() { return 0; }", True),
        (main / "Child.java", 'public String toString() { return ""; }', True),
        (test / "Fake.java", "public int own() { return 0; }", True),
        (main / "Bean.java", "public void any() {}", False),
    ]
    for number, (file, method, is_narrow) in enumerate(edits):
        edited = shutil.copytree(project, project.parent / f"edited-{number}")
        replace_in(edited / file.relative_to(project), "/**/", method)
        outcome = reduce_all(edited, *only_shapes)
        assert outcome.statuses == lax, method
        assert ("again for 1 of 2 test classes" in outcome.output) == is_narrow, outcome.output


def test_changed_base_class_of_tests_voids_only_its_heirs_verdicts(project):
    base = project / "src/test/java/sample/shapes/Base.java"
    write(base, "package sample.shapes; public abstract class Base { @org.junit.Before public void open() {} /**/ }")
    replace_in(project / RECTANGLE_TEST, "class RectangleTest", "class RectangleTest extends Base")
    reduce_all(project)

    replace_in(base, "/**/", "@org.junit.Before public void skip() { org.junit.Assume.assumeTrue(false); }")
    outcome = reduce_all(project)

    assert {status for mutant, status in outcome.statuses.items() if mutant.method == "area"} == {"NO_COVERAGE"}
    assert "again for 1 of 2 test classes" in outcome.output


def test_edits_that_reach_a_test_without_its_naming_them_void_its_kills(project):
    use_dependencies(project, JUNIT5)
    to_junit5(project)
    check = """@org.junit.jupiter.params.ParameterizedTest
        @org.junit.jupiter.params.provider.MethodSource("sample.words.PluralTest#strictness")
        void perimeter(int strictness) throws Exception {
            strictness *= getClass().getResourceAsStream("/Strictness.java").read() - '0';
            strictness *= java.nio.file.Files.readAllBytes(java.nio.file.Path.of("data/strictness"))[0] - '0';
            assertEquals(10 * strictness, new Rectangle(3, 2).perimeter() * strictness);
        }"""
    add_to_test(project, RECTANGLE_TEST, check)
    add_to_test(project, PLURAL_TEST, "static int[] strictness() { return new int[] {1}; }")
    for name in ("src/test/resources/Strictness.java", "data/strictness"):
        write(project / name, "1")
    strict = reduce_all(project).statuses
    assert strict != truth("no-trouble")
    shutil.copytree(project / "target/pitbridge", project.parent / "strict")

    edits = [
        (PLURAL_TEST, "{1}", "{0}"),
        ("src/test/resources/Strictness.java", "1", "0"),
        ("data/strictness", "1", "0"),
    ]
    for number, (name, old, new) in enumerate(edits):
        replace_in(project / name, old, new)
        out = shutil.copytree(project.parent / "strict", project.parent / f"out-{number}")
        assert reduce_all(project, "--out", out).statuses == truth("no-trouble"), name
        replace_in(project / name, new, old)


def test_changed_dependency_voids_every_verdict(scored):
    use_dependencies(scored, JUNIT4.replace("4.13.2", "4.13.1"))

    outcome = reduce_all(scored)

    assert outcome.summary["reused"] == 0
    assert "dependencies changed" in outcome.output


def test_damaged_store_is_reported_and_set_aside(scored):
    (archive,) = (scored / "target/pitbridge/store").glob("export-*/module-0/woven.zip")
    archive.write_bytes(archive.read_bytes()[:100])

    outcome = reduce_all(scored)

    assert outcome.statuses == truth("no-trouble")
    assert "damaged" in outcome.output
    assert (outcome.out / "store/damaged/export.json").exists()


def test_journal_cut_short_by_a_full_disk_loses_only_its_last_verdict(scored):
    (journal,) = (scored / "target/pitbridge/store").glob("export-*/verdicts.jsonl")
    journal.write_bytes(journal.read_bytes()[:-20])

    outcome = reduce_all(scored)

    assert outcome.statuses == truth("no-trouble")
    assert outcome.summary["reused"] == 9


def test_killed_run_goes_on_from_its_verdicts(project):
    with held_run(project, IN_WARM_WORKER, "--jobs", "1") as run:
        run.process.kill()
        assert run.lingering() == []
    (project / "target/covered").unlink()
    (project / "target/let-go").touch()

    outcome = reduce_all(project)

    assert outcome.statuses == truth("no-trouble")
    # Survivors had not been confirmed yet.
    assert run_again(outcome) == {"of", "perimeter"}
