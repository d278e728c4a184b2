"""`--since` judges what a change touches."""

import subprocess

import pytest
from support.builds import PLURAL_TEST, RECTANGLE_TEST, write
from support.command import pitbridge
from support.samples import replace_in

from pitbridge.reuse.git import edits_since

RECTANGLE = "src/main/java/sample/shapes/Rectangle.java"


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "core.autocrlf=false"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


@pytest.fixture
def tracked(project):
    """The project lies in a subfolder of its repository, on a branch that has left main."""
    git(project.parent, "init", "--initial-branch", "main")
    git(project, "add", ".")
    git(project, "commit", "--message", "Start")
    git(project, "switch", "--create", "work")
    return project


def methods_of(outcome):
    return {mutant.method for mutant in outcome.statuses}


def test_changed_lines_are_judged_and_gated(tracked):
    replace_in(tracked / RECTANGLE, "width * height", "height * width")
    git(tracked, "commit", "--all", "--message", "Swap")
    replace_in(tracked / RECTANGLE, "(width + height)", "(width  + height)")

    outcome = pitbridge(tracked, "reduce", "--since", "main", "--max-survivors", "0")

    assert methods_of(outcome) == {"area", "perimeter"}
    assert outcome.exit_code == 1
    assert pitbridge(tracked, "reduce", "--since", "main", "--max-survivors", "1").exit_code == 0


def test_mutants_of_a_deleted_test_are_judged(tracked):
    (tracked / PLURAL_TEST).unlink()

    assert methods_of(pitbridge(tracked, "reduce", "--since", "main").succeeded()) == {"of", "shout"}


def test_mutants_of_a_changed_test_are_judged(tracked):
    replace_in(tracked / RECTANGLE_TEST, "perimeter() > 0", "perimeter() > 1")

    assert methods_of(pitbridge(tracked, "reduce", "--since", "main").succeeded()) == {"area", "perimeter", "isWide"}


def test_nothing_changed_is_a_success(tracked):
    assert (
        "Nothing changed" in pitbridge(tracked, "reduce", "--since", "main", "--max-survivors", "0").succeeded().stdout
    )


def test_change_that_the_build_does_not_compile_is_not_taken_for_none(tracked):
    write(tracked / "elsewhere/Stray.java", "class Stray {}")

    pitbridge(tracked, "reduce", "--since", "main").assert_refused(2, "could not map", "Stray.java")


def test_renamed_file_with_other_line_endings_has_only_its_edited_line(tracked):
    renamed = RECTANGLE.replace("Rectangle", "Box")
    git(tracked, "mv", RECTANGLE, renamed)
    replace_in(tracked / renamed, "width * height", "height * width")
    (tracked / renamed).write_bytes((tracked / renamed).read_bytes().replace(b"\n", b"\r\n"))

    (edit,) = edits_since("main", tracked, tracked / "target").sources

    assert (edit.path, edit.lines) == (renamed, {13})


def test_shallow_clone_gets_the_cure(tracked, tmp_path_factory):
    git(tracked, "commit", "--allow-empty", "--message", "More")
    clone = tmp_path_factory.mktemp("clone")
    git(clone, "clone", "--depth", "1", tracked.parent.as_uri(), ".")

    pitbridge(clone / tracked.name, "reduce", "--since", "origin/main").assert_refused(2, "--unshallow")
