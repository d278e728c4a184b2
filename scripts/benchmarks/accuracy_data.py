"""Projects whose every verdict is known: exports with a full run, and the tables that Basarat (2021) published."""

from __future__ import annotations

import argparse
import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from pitbridge.comparison import read_full_statuses
from pitbridge.comparison.full_report import IDENTITY
from pitbridge.comparison.replay import Population
from pitbridge.model.verdict import DETECTED, Status

# google-auto-service is left out, because no test covers any of its mutants.
THESIS_PROJECTS = ("scribejava-core", "google-auto-factory", "google-auto-common", "commons-cli", "commons-csv")
_THESIS_COLUMNS = {
    "className": "class",
    "methodName": "method",
    "returnType": "return_type",
    "localVarsCount": "local_variables",
    "blockNumber": "block",
    "lineNumber": "line",
    "numTests": "covering_tests",
}


@dataclass(frozen=True)
class Subject:
    name: str
    # Two versions of one project are left out of the learning together.
    project: str
    mutants: pd.DataFrame
    statuses: pd.Series

    @cached_property
    def covered(self) -> pd.DataFrame:
        return self.mutants[self.mutants["covering_tests"] > 0]

    @cached_property
    def population(self) -> Population:
        detected = self.statuses[self.covered.index].isin(DETECTED).to_numpy()
        return Population(self.covered["key"].tolist(), detected, len(self.mutants))


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder that holds basarat-2021/ and stock-pit/")
    parser.add_argument("exports", type=Path, nargs="*", help="folders with a mutants.csv, each named for its project")


def load_subjects(data: Path, exports: list[Path]) -> list[Subject]:
    return [exported_subject(folder, data) for folder in exports] + [
        thesis_subject(project, data) for project in THESIS_PROJECTS
    ]


def exported_subject(folder: Path, data: Path) -> Subject:
    """The verdicts are stock PIT's where `data` has them, and otherwise the folder's results.csv of `reduce --all`."""
    mutants = _read_table(folder / "mutants.csv")
    report = data / "stock-pit" / f"{folder.name}.xml.gz"
    if report.exists():
        statuses = read_full_statuses(report, mutants)
    else:
        statuses = mutants[IDENTITY].merge(_read_table(folder / "results.csv"), on=IDENTITY, how="left")["status"]
        if not statuses.isin(list(Status)).all():
            raise SystemExit(f"{folder / 'results.csv'} lacks verdicts; make it with `pitbridge reduce --all`")
    return Subject(folder.name, folder.name, mutants, statuses)


def published_table(project: str, data: Path) -> pd.DataFrame:
    return pd.read_csv(data / "basarat-2021" / f"{project}.csv.gz", keep_default_na=False)


def thesis_subject(project: str, data: Path) -> Subject:
    table = published_table(project, data).rename(columns=_THESIS_COLUMNS)
    identity = table["id"].str.extract(r"methodDesc=(.*)\] indexes=\[(.*)\] mutator=(.*)\]")
    mutants = table.assign(
        key=[hashlib.sha256(identifier.encode()).hexdigest()[:16] for identifier in table["id"]],
        module="",
        descriptor=identity[0],
        indexes=identity[1].str.replace(",", ""),
        mutator=identity[2],
        # The published flag is inverted, and the other is constant.
        in_try_catch=table["isInTryCatch"] == 0,
        in_finally=False,
        reached=-1,
        infecting_tests=table["covering_tests"],
        test_set="",
        steps=0,
    )
    # In these tables `killed` is 0 for a detected mutant.
    statuses = table["killed"].map({0: Status.KILLED, 1: Status.SURVIVED})
    return Subject(f"{project} (thesis)", project, mutants, statuses.mask(table["covering_tests"] == 0, "NO_COVERAGE"))


def _read_table(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, dtype={"key": str, "indexes": str, "test_set": str}, keep_default_na=False)
