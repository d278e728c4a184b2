"""A project can be copied where links need a privilege, as on Windows."""

from pathlib import Path

from support.builds import write

from pitbridge.build_tools.project_copy import ProjectCopy


def test_without_the_right_to_link_the_files_around_the_build_are_copied(tmp_path, monkeypatch):
    def refuse(*_, **__):
        error = OSError("A required privilege is not held by the client")
        error.winerror = 1314
        raise error

    for name in (".git/HEAD", "version.txt", "shop/pom.xml", "shop/node_modules/any"):
        write(tmp_path / "repository" / name, name)
    project = tmp_path / "repository/shop"
    monkeypatch.setattr(Path, "symlink_to", refuse)

    with ProjectCopy(project, project / "out", tmp_path / "work") as copy:
        assert (copy.root / "pom.xml").read_text() == "shop/pom.xml"
        assert (copy.root / "../version.txt").read_text() == "version.txt"
