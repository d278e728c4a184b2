import csv
from collections.abc import Callable
from pathlib import Path

import pytest
from hypothesis import settings

from pitbridge.reports.formats import Format, write_reports
from pitbridge.reports.report import Report

pytest.register_assert_rewrite("support")

# The same examples on every run, and no time limit for a busy machine to break.
settings.register_profile("seeded", derandomize=True, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
def written(tmp_path) -> Callable[[Report, Format], Path]:
    return lambda report, wanted: write_reports(report, [wanted], tmp_path / "out")[0]


@pytest.fixture
def orders_csv(tmp_path):
    """300 executions, of which `run-41` is known to have failed."""
    from support.example_executions import orders

    columns = orders()
    columns["outputs"][41] = columns["outputs"][41].replace("total ", "total -")
    with (tmp_path / "orders.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "input", "output", "trace", "millis", "bought", "charged", "failed"])
        for number, (given, output, trace, measures) in enumerate(zip(*columns.values(), strict=True)):
            flags = ["buy" in given, "charge" in trace, number == 41]
            writer.writerow([f"run-{number}", given, output, " ".join(trace), measures["millis"], *flags])
    return tmp_path / "orders.csv"
