"""A project under Git."""

import subprocess
from pathlib import Path


def git(folder: Path, *arguments: str | Path) -> None:
    settings = [
        "user.name=test",
        "user.email=test@example.invalid",
        "core.autocrlf=false",
        "protocol.file.allow=always",
    ]
    options = [word for each in settings for word in ("-c", each)]
    subprocess.run(["git", *options, *arguments], cwd=folder, check=True, capture_output=True)


def branch_off(project: Path, root: Path | None = None) -> Path:
    """Commits the project to `main`, and leaves it on a branch. The repository's `root` can lie above it."""
    git(root or project, "init", "--initial-branch", "main")
    git(project, "add", "--", ".", ":!target/pitbridge", ":!target/classes", ":!target/test-classes")
    git(project, "commit", "--message", "Start")
    git(project, "switch", "--create", "work")
    return project
