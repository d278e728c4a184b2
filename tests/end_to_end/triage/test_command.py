"""`pitbridge triage` on a CSV file, as a user runs it."""

import json
import subprocess
import sys

import pytest
from support.command import pitbridge


def test_the_terminal_lists_the_first_executions_and_the_accuracy(orders_csv):
    outcome = pitbridge(orders_csv.parent, "triage", "orders.csv", "--top", "2").succeeded()
    assert "1. run-41 (known failure)" in outcome.stdout
    assert "\n2. " in outcome.stdout and "\n3. " not in outcome.stdout
    assert "recall 1.00" in outcome.stdout
    assert "run-41" in (outcome.out / "triage.html").read_text(encoding="utf-8")


def test_json_ranks_every_execution_with_a_reason(orders_csv):
    outcome = pitbridge(orders_csv.parent, "triage", "orders.csv", "--json", "--method", "clusters", "--out", "here")
    document = json.loads(outcome.succeeded().stdout)
    assert document == json.loads((outcome.out / "triage.json").read_text(encoding="utf-8"))
    assert sorted(entry["id"] for entry in document["ranking"]) == sorted(f"run-{number}" for number in range(300))
    assert all(entry["reason"].startswith("Grouped by input") for entry in document["ranking"])


def test_markup_and_control_codes_reach_the_terminal_as_text(tmp_path):
    (tmp_path / "runs.csv").write_text("id,input,output\n[red]a[/]\x1b[2J,1,ok\n", encoding="utf-8")
    outcome = pitbridge(tmp_path, "triage", "runs.csv").succeeded()
    assert "[red]a[/]" in outcome.stdout
    assert "\x1b" not in outcome.stdout


@pytest.mark.parametrize(
    ("arguments", "evidence"),
    [
        (["absent.csv"], "no file or folder absent.csv"),
        ([], "pom.xml"),
        (["orders.csv", "--clusters", "15"], "%"),
        (["orders.csv", "--method", "clusters", "--linkage", "ward"], "no ward linkage"),
        (["orders.csv", "--", "-Pfast"], "no test is run"),
        (["orders.csv", "--out", "orders.csv"], "--out"),
    ],
)
def test_wrong_usage_is_refused_with_the_cause(orders_csv, arguments, evidence):
    pitbridge(orders_csv.parent, "triage", *arguments).assert_refused(2, evidence)


def test_other_commands_load_nothing_of_triage():
    command = [sys.executable, "-v", "-m", "pitbridge", "reduce", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, errors="replace", check=True).stderr
    assert "import 'pitbridge.cli.reduce'" in imports
    assert "import 'pitbridge.triage" not in imports
