"""Installed as users install it, outside the checkout, pitbridge brings its jars and pages and scores a project."""

import json
import shutil
import subprocess
import sysconfig
import venv
from pathlib import Path

from support.command import HANG_LIMIT_SECONDS
from support.samples import REPOSITORY, by_mutant, copy_sample, read_rows, truth

PACKAGED = ["README.md", "pyproject.toml", "hatch_build.py", ".gitignore", "pitbridge", "java-plugin"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=HANG_LIMIT_SECONDS)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def repository_of_the_sources(folder):
    """The files as they are now, committed or not."""
    for name in run("git", "ls-files", "-co", "--exclude-standard", *PACKAGED, cwd=REPOSITORY).splitlines():
        if (REPOSITORY / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "All", cwd=folder)
    return f"git+{folder.as_uri()}@{run('git', 'rev-parse', 'HEAD', cwd=folder).strip()}"


def assert_installs_and_scores(requirement, folder, cache):
    """The new environment borrows the libraries of this one, but not its link to the checkout."""
    venv.create(folder)
    paths = sysconfig.get_paths(vars={"base": folder, "platbase": folder})
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    python = Path(paths["scripts"], "python")
    options = ["--cache-dir", cache, "--no-build-isolation", "--no-compile", "--no-deps", "--ignore-installed"]
    run(python, "-m", "pip", "install", *options, requirement, cwd=folder)
    project = copy_sample("no-trouble", folder / "project")

    summary = json.loads(run(Path(paths["scripts"], "pitbridge"), "reduce", "--all", "--json", cwd=project))

    assert run(python, "-c", "import pitbridge; print(pitbridge.__file__)", cwd=project).startswith(str(folder))
    assert summary["executor"] == "warm"
    assert by_mutant(read_rows(project / "target/pitbridge/results.csv"), "status") == truth("no-trouble")
    assert (project / "target/pitbridge/report.html").is_file()


def test_git_url_and_the_wheel_that_pip_builds_from_it(tmp_path):
    cache = tmp_path / "cache"

    assert_installs_and_scores(repository_of_the_sources(tmp_path / "sources"), tmp_path / "from-git", cache)

    (wheel,) = cache.rglob("pitbridge-*.whl")
    assert_installs_and_scores(wheel, tmp_path / "from-wheel", cache)
