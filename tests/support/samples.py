"""Copies of the sample projects, and the verdicts that their own builds gave their mutants."""

import csv
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

REPOSITORY = Path(__file__).resolve().parents[2]
SAMPLES = REPOSITORY / "sample-projects"
UNDETECTED = {"SURVIVED", "NO_COVERAGE"}

Row = dict[str, str]


class Mutant(NamedTuple):
    """A mutant's identity within one module."""

    class_name: str
    method: str
    descriptor: str
    indexes: str
    mutator: str

    @classmethod
    def of(cls, row: Row) -> "Mutant":
        # Versions of javac number lambdas differently.
        method = re.sub(r"^(lambda\$.*\$)\d+$", rf"\g<1>line{row['line']}", row["method"])
        return cls(row["class"], method, row["descriptor"], row["indexes"], row["mutator"])

    @property
    def operator(self) -> str:
        return self.mutator.rpartition(".")[2]

    def __repr__(self) -> str:
        return f"{self.class_name}.{self.method}[{self.indexes}] {self.operator}"


def copy_sample(name: str, destination: Path) -> Path:
    return shutil.copytree(SAMPLES / name, destination, ignore=shutil.ignore_patterns("target"))


def replace_in(path: Path, old: str, new: str) -> None:
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1, f"{path} should hold {old!r} exactly once"
    path.write_text(text.replace(old, new), encoding="utf-8")


def set_arg_line(project: Path, arg_line: str) -> None:
    surefire = "<artifactId>maven-surefire-plugin</artifactId>"
    replace_in(project / "pom.xml", surefire, f"{surefire}<configuration><argLine>{arg_line}</argLine></configuration>")


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def by_mutant(rows: list[Row], column: str) -> dict[Mutant, str]:
    cells = {Mutant.of(row): row[column] for row in rows}
    assert len(cells) == len(rows), "a mutant is listed twice"
    return cells


def truth(name: str, column: str = "status") -> dict[Mutant, str]:
    """What the sample's own build says of each mutant, as `scripts/record_truth.py` recorded it."""
    return by_mutant(read_rows(SAMPLES / name / "truth.csv"), column)


def score_of(statuses: Iterable[str]) -> float:
    detected = [status not in UNDETECTED for status in statuses]
    return 100 * sum(detected) / len(detected)


def without_verdicts(project: Path) -> Path:
    """Leaves the project as `pitbridge export` would have."""
    (journal,) = project.glob("target/pitbridge/store/export-*/verdicts.jsonl")
    journal.unlink()
    for name in ("summary.json", "results.csv", "plan.csv", "report.html"):
        (project / "target/pitbridge" / name).unlink()
    return project
