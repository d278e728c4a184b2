import csv

import pytest
from triage.examples import orders


@pytest.fixture
def orders_csv(tmp_path):
    """300 executions, of which `run-41` is known to have failed."""
    columns = orders()
    columns["outputs"][41] = columns["outputs"][41].replace("total ", "total -")
    with (tmp_path / "orders.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "input", "output", "trace", "millis", "bought", "charged", "failed"])
        for number, (given, output, trace, measures) in enumerate(zip(*columns.values(), strict=True)):
            flags = ["buy" in given, "charge" in trace, number == 41]
            writer.writerow([f"run-{number}", given, output, " ".join(trace), measures["millis"], *flags])
    return tmp_path / "orders.csv"
