import os

import pytest

from pitbridge.model.build import Build
from pitbridge.store.fingerprint import changed_files, digests_of_files
from pitbridge.store.input_files import input_files, inputs_as_built


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_edit_behind_a_linked_source_folder_is_noticed_even_if_links_lead_in_a_circle(tmp_path):
    shared, sources = tmp_path / "shared", tmp_path / "project/src/main/java"
    shared.mkdir(), sources.mkdir(parents=True)
    (sources / "shop").symlink_to(shared)
    (shared / "back").symlink_to(sources)
    build = Build([], [], "java", [], "", [], [])
    (shared / "Cart.java").write_text("class Cart {}")
    before = input_files(build, tmp_path / "project", "")

    (shared / "Cart.java").write_text("class Cart { int size; }")

    assert input_files(build, tmp_path / "project", "") != before


def test_file_that_a_test_looks_at_changes_by_its_text_its_presence_or_its_entries(tmp_path):
    for name in ("edited", "same"):
        (tmp_path / name).write_text("1")
    (tmp_path / "folder").mkdir()
    digests = digests_of_files(["edited", "folder", "new", "same"], tmp_path)

    for name in ("edited", "folder/entry", "new"):
        (tmp_path / name).write_text("22")

    assert changed_files(digests, tmp_path) == ["edited", "folder", "new"]


@pytest.mark.parametrize("name", ["Cart.java", "prices.csv"])
@pytest.mark.parametrize("during_the_build", [lambda path: path.write_text("2"), lambda path: path.unlink()])
def test_file_that_changes_during_a_build_does_not_count_as_built(tmp_path, name, during_the_build):
    (tmp_path / "src").mkdir()
    (file := tmp_path / "src" / name).write_text("1")
    build, started = Build([], [], "java", [], "", [], []), file.stat().st_ctime
    before = input_files(build, tmp_path, "")
    assert inputs_as_built(build, tmp_path, "", started, before) == before

    during_the_build(file)

    assert inputs_as_built(build, tmp_path, "", started, before) != input_files(build, tmp_path, "")
