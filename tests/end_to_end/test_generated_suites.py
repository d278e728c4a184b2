"""A few seeds of the search for wrong and stale verdicts. The long run is `scripts/generator/check_generated.py`."""

import re
import subprocess
import sys

import pytest
from support.samples import REPOSITORY


@pytest.mark.parametrize(
    ("seed", "rounds"), [pytest.param(2, 1, marks=pytest.mark.slow), (3, 0)], ids=["vintage-with-edits", "testng"]
)
def test_verdicts_are_the_builds_and_none_goes_stale(tmp_path, seed, rounds):
    options = ["--seeds", str(seed), "--units", "6", "--most", "3", "--rounds", str(rounds)]
    script = REPOSITORY / "scripts/generator/check_generated.py"

    done = subprocess.run([sys.executable, script, tmp_path, *options], capture_output=True, text=True, check=False)

    assert done.returncode == 0, done.stdout + done.stderr
    assert "0 of 18 verdicts differ" in done.stdout
    assert len(re.findall(r"[1-9]\d* were reused; 0 differ", done.stdout)) == rounds
