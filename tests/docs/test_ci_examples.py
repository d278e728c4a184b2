"""The files under docs/ci/."""

import re
import shlex
import subprocess
import sys

import pytest
from support.samples import REPOSITORY

from pitbridge.cli.app import app
from pitbridge.cli.options import Reports
from pitbridge.store.manifest import MANIFEST_FILE

EXAMPLES = REPOSITORY / "docs/ci"
SCHEMAS = {"github-actions.yml": "vendor.github-workflows", "gitlab-ci.yml": "vendor.gitlab-ci"}


@pytest.mark.parametrize(("name", "schema"), SCHEMAS.items())
def test_an_example_meets_its_services_schema(name, schema):
    command = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", schema, EXAMPLES / name]

    checked = subprocess.run(command, capture_output=True, text=True)

    assert checked.returncode == 0, checked.stdout + checked.stderr


@pytest.mark.parametrize("name", SCHEMAS)
def test_an_example_uses_real_options_and_only_files_that_they_write(name):
    text = (EXAMPLES / name).read_text(encoding="utf-8")
    commands = re.findall(r"pitbridge (reduce .*)", text)
    written = {MANIFEST_FILE, "store"}

    for command in commands:
        _, bound, _ = app.parse_args(shlex.split(command), exit_on_error=False)
        written |= {each.file_name for each in bound.arguments.get("reports", Reports()).formats()}

    assert len(commands) == 2
    assert set(re.findall(r"target/pitbridge/([\w.-]+)", text)) == written
