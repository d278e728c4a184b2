import json
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest
from support.tools import lacking

READERS = Path(__file__).with_name("readers")


@pytest.fixture(scope="session")
def readers(once) -> Path:
    """A copy of `readers/` with its npm packages installed."""
    npm = shutil.which("npm") or lacking("npm is not on the PATH: install Node.js")

    def install(folder):
        shutil.copytree(READERS, folder, dirs_exist_ok=True)
        # The SARIF schema comes in a plugin for Jest, and Jest itself is not needed.
        options = ["--legacy-peer-deps", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"]
        subprocess.run([npm, "install", *options], cwd=folder, check=True)
        return folder

    return once("readers", install)


@pytest.fixture(scope="session")
def published_schema(readers) -> Callable[[str], dict[str, object]]:
    return lambda path: json.loads((readers / "node_modules" / path).read_text(encoding="utf-8"))
