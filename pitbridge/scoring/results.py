"""Joins the mutants, the plan and the verdicts into one table."""

import pandas as pd

from pitbridge.model.mutants import ResultTable, statuses_of
from pitbridge.model.plan import StoredPlan
from pitbridge.model.verdict import UNCOVERED, Source, Verdict
from pitbridge.scoring.inferred import inferred_statuses


def results_table(stored: StoredPlan, verdicts: dict[int, Verdict]) -> ResultTable:
    mutants, plan = stored.mutants, stored.plan
    numbers = zip(mutants["number"].tolist(), plan.covered.tolist(), strict=True)
    rows = [verdicts.get(number) if covered else UNCOVERED for number, covered in numbers]
    guesses = inferred_statuses(plan, statuses_of(mutants, verdicts))
    return pd.concat([mutants, plan.table], axis=1).assign(
        status=[verdict.status.value if verdict else "" for verdict in rows],
        source=[(verdict.source if verdict else Source.INFERRED).value for verdict in rows],
        inferred_status=guesses.reindex(mutants.index, fill_value=""),
        killing_test=[verdict.killing_test if verdict else "" for verdict in rows],
        note=[verdict.note if verdict else "" for verdict in rows],
        seconds=[verdict.seconds if verdict else 0.0 for verdict in rows],
    )
