import pytest
from support.builds import write
from support.git import branch_off, git

from pitbridge.runtime.errors import UsageError
from pitbridge.since.git import edits_since

TEXT = "class Cart {\n  int a;\n  int b;\n  int c;\n}\n"
EDITED = TEXT.replace("int b", "long b")


def changed_lines(project):
    return {edit.path: edit.lines for edit in edits_since("main", project, project / "out").sources if edit.is_real}


def repository(folder, *files):
    for name in files:
        write(folder / name, TEXT)
    return branch_off(folder)


@pytest.fixture
def with_submodule(tmp_path):
    library, project = repository(tmp_path / "library", "src/Cart.java"), tmp_path / "project"
    write(project / "Top.java", TEXT)
    git(project, "init", "--initial-branch", "main")
    git(project, "submodule", "add", library, "lib")
    git(project, "config", "diff.ignoreSubmodules", "all")
    return branch_off(project)


@pytest.mark.parametrize(
    "path", ["build/src/main/java/Cart.java", "target/src/main/java/Cart.java", "java/build/Cart.java"]
)
def test_folder_named_like_a_builds_output_is_looked_at(tmp_path, path):
    repository(tmp_path, path)
    write(tmp_path / path, EDITED)

    assert changed_lines(tmp_path) == {path: {3}}


def test_renamed_file_with_other_line_endings_has_only_its_edited_line(tmp_path):
    repository(tmp_path, "Cart.java", "Other.java")
    git(tmp_path, "mv", "Cart.java", "Box.java")
    (tmp_path / "Box.java").write_text(EDITED.replace("\n", "\r\n"), newline="")
    git(tmp_path, "config", "core.autocrlf", "true")

    assert changed_lines(tmp_path) == {"Box.java": {3}}


def test_module_beside_the_projects_folder_is_looked_at(tmp_path):
    repository(tmp_path, "parent/pom.xml", "core/Cart.java")
    write(tmp_path / "core/Cart.java", EDITED)

    assert changed_lines(tmp_path / "parent") == {"../core/Cart.java": {3}}


def test_other_line_endings_are_no_change(tmp_path):
    repository(tmp_path, "Cart.java")
    (tmp_path / "Cart.java").write_text(TEXT.replace("\n", "\r\n"), newline="")

    assert changed_lines(tmp_path) == {}


def test_edits_in_a_submodule_are_found_whether_or_not_they_are_committed(with_submodule):
    library = with_submodule / "lib"
    assert changed_lines(with_submodule) == {}

    write(library / "src/Cart.java", EDITED)
    assert changed_lines(with_submodule) == {"lib/src/Cart.java": {3}}

    git(library, "commit", "--all", "--message", "Edit")
    git(with_submodule, "add", "--force", "lib")
    write(library / "src/New.java", "class New {}")
    assert changed_lines(with_submodule) == {"lib/src/Cart.java": {3}, "lib/src/New.java": {1}}


def test_all_of_a_new_submodule_or_repository_is_new(tmp_path):
    project, library = repository(tmp_path / "project", "Top.java"), repository(tmp_path / "library", "Cart.java")
    git(project, "submodule", "add", library, "lib")
    git(project, "clone", library, "cloned")

    assert changed_lines(project) == dict.fromkeys(["lib/Cart.java", "cloned/Cart.java"], frozenset(range(1, 6)))


def test_changed_submodule_that_is_not_checked_out_is_refused(with_submodule):
    git(with_submodule / "lib", "commit", "--allow-empty", "--message", "More")
    git(with_submodule, "add", "--force", "lib")
    git(with_submodule, "submodule", "deinit", "--force", "lib")

    with pytest.raises(UsageError, match="submodule update"):
        changed_lines(with_submodule)


def test_branch_that_does_not_exist_is_named_as_such(tmp_path):
    project = repository(tmp_path, "src/Cart.java")

    with pytest.raises(UsageError, match="has no branch, tag or commit trunk"):
        edits_since("trunk", project, project / "out")
