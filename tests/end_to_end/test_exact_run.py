"""`reduce --all` on the showcase."""

from pathlib import Path

import pytest
from support.samples import SAMPLES, by_mutant, score_of, truth

CHARACTERISTICS = "line block opcode return_type local_variables in_try_catch in_finally distance covering_tests"


def test_mutants_and_their_lines_are_those_of_stock_pit(exact_showcase):
    assert by_mutant(exact_showcase.mutants, "line") == truth("showcase", "line")


def test_verdicts_are_the_builds(exact_showcase):
    assert exact_showcase.summary["executor"] == "warm"
    assert exact_showcase.statuses == truth("showcase")


def test_score_is_exact_and_has_no_interval(exact_showcase):
    summary = exact_showcase.summary

    assert summary["score"] == pytest.approx(score_of(truth("showcase").values()), abs=0.01)
    assert summary["low"] == summary["score"] == summary["high"]


def test_strength_leaves_out_uncovered_mutants(exact_showcase):
    covered = [status for status in truth("showcase").values() if status != "NO_COVERAGE"]

    assert exact_showcase.summary["test_strength"] == pytest.approx(score_of(covered), abs=0.01)


def test_uncovered_mutants_are_settled_without_a_run(exact_showcase):
    uncovered = {mutant for mutant, status in truth("showcase").items() if status == "NO_COVERAGE"}
    test_counts = by_mutant(exact_showcase.mutants, "covering_tests")

    assert {mutant for mutant, source in exact_showcase.sources.items() if source == "uncovered"} == uncovered
    assert {mutant for mutant, count in test_counts.items() if count == "0"} == uncovered
    assert exact_showcase.summary["uncovered"] == len(uncovered)


def test_every_mutant_has_every_characteristic(exact_showcase):
    mutants = exact_showcase.mutants

    assert [name for name in CHARACTERISTICS.split() if not all(row.get(name) for row in mutants)] == []
    assert min(float(row["distance"]) for row in mutants) > 0


def test_terminal_names_survivors_by_file_and_line(exact_showcase):
    lines = truth("showcase", "line")
    survivors = [mutant for mutant, status in truth("showcase").items() if status == "SURVIVED"]
    places = {f"{mutant.class_name.rpartition('.')[2]}.java:{lines[mutant]}" for mutant in survivors}

    assert any(place in exact_showcase.stdout for place in places), exact_showcase.stdout


def test_nothing_outside_the_target_folder_is_changed_or_added(exact_showcase):
    project = exact_showcase.out.parent.parent

    assert files_outside_target(project) == files_outside_target(SAMPLES / "showcase")


def files_outside_target(project: Path) -> dict[Path, bytes]:
    files = {path.relative_to(project): path for path in project.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in files.items() if name.parts[0] != "target"}
