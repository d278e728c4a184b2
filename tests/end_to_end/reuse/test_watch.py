"""`watch` judges each save."""

import json
import shutil
import signal
from contextlib import suppress

import psutil
import pytest
from filelock import FileLock, Timeout
from support.builds import RECTANGLE_TEST, add_to_test, write
from support.command import pitbridge, reduce_all
from support.samples import replace_in
from support.watching import watching

RECTANGLE = "src/main/java/sample/shapes/Rectangle.java"
AREA_CHECK = "assertEquals(6, new Rectangle(3, 2).area());"


def methods(event, part):
    return sorted(each["method"] for each in event[part])


def save(watch, path, old, new):
    """Returns the first verdicts, and the last."""
    replace_in(path, old, new)
    return watch.until("verdicts"), watch.until("settled")


def is_free(project):
    """Whether another command could use the output folder at this very moment."""
    with suppress(Timeout), FileLock(project / "target/pitbridge/store/lock", timeout=0):
        return True
    return False


def test_saves_are_judged_errors_are_shown_and_the_verdicts_are_those_of_a_fresh_run(scored):
    code, test = scored / RECTANGLE, scored / RECTANGLE_TEST
    with watching(scored) as watch:
        assert watch.until("settled")["not_run"] == 0
        assert is_free(scored)
        # Vim's swap file is no resource.
        write(code.with_name(".Rectangle.java.swp"), "b0VIM")

        first, _ = save(watch, test, "perimeter() > 0", "perimeter() == 10")
        assert (set(methods(first, "killed")), methods(first, "left")) == ({"perimeter"}, ["isWide"])
        assert first["build_tool"] is None

        first, _ = save(watch, code, "width * height", "width * height + 0 * width")
        assert (methods(first, "new"), first["build_tool"]) == (["area", "area"][: len(first["new"])], None)
        assert first["new"][0]["diff"]["removed"] == ["        return width * height + 0 * width;"]
        assert next(each for each in watch.seen if each["event"] == "reason")["mutant"]["explanation"]["is_specific"]

        replace_in(code, "+ 0 * width", "+")
        assert watch.until("error")["details"][0].startswith(f"{RECTANGLE}:13: ")
        assert is_free(scored)
        replace_in(code, "height +;", "height + 1;")
        assert "multipliesItsSides" in watch.until("error")["details"][0]

        save(watch, code, "height + 1;", "height;")
        _, last = save(watch, test, AREA_CHECK, "new Rectangle(3, 2).area();")
        assert methods(last, "new") == ["area", "area"]

        write(scored / "src/test/resources/any.txt", "")
        assert watch.until("verdicts")["build_tool"] == "more than Java sources has changed"
        watch.until("settled")
        # Between saves, other commands can use the folder.
        watched = reduce_all(scored)
        assert watched.summary["executed"] == 0
        assert watched.statuses == reduce_all(scored, "--fresh", "--out", "target/fresh").statuses


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_class_narrows_it_and_no_process_is_left(exported, ending):
    with watching(exported, "--class", "*.Plural") as watch:
        settled = watch.until("settled")
        pitbridge(exported, "watch").assert_refused(2, "another pitbridge")
        children = psutil.Process(watch.process.pid).children(recursive=True)

        watch.process.send_signal(ending)
        watch.process.wait()

        assert len(children) > 1
        assert [each for each in psutil.wait_procs(children, 10)[1] if each.status() != psutil.STATUS_ZOMBIE] == []
    judged = json.loads(pitbridge(exported, "show", "--json").stdout)
    assert (settled["not_run"], settled["detected"] + settled["undetected"]) == (0, 11 - judged["not_run"])
    assert judged["not_run"] > 0


def test_class_without_mutants_is_refused(scored):
    pitbridge(scored, "watch", "--class", "Rectangel").assert_refused(2, "*.Cart")


def test_classes_that_an_editor_compiles_meanwhile_are_not_trusted(scored):
    """The test stands in for the editor: it overwrites a class file, once."""
    overwrite = """@Test public void editor() throws Exception {
        if (new java.io.File("target/once").createNewFile()) {
            java.nio.file.Files.write(java.nio.file.Paths.get("target/classes/sample/words/Plural.class"), new byte[1]);
        }
    }"""
    with watching(scored) as watch:
        before = watch.until("settled")
        add_to_test(scored, RECTANGLE_TEST, overwrite)

        assert "Something else has changed" in watch.until("note")["text"]
        assert watch.until("settled") == before

        # As `mvn clean` does.
        shutil.rmtree(scored / "target", ignore_errors=True)
        replace_in(scored / RECTANGLE_TEST, overwrite, "")
        assert watch.until("settled") == before
