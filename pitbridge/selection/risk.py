"""How likely a mutant is to survive, before any has run: a logistic model that was learnt from other projects.

The model only steers where the sample goes. A wrong risk costs precision, but cannot bias a score.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from pitbridge.model.arrays import Floats
from pitbridge.model.mutants import MutantTable

# Log-odds for each numeric trait, and for each "trait=value" of the others. What is not listed adds nothing.
RiskModel = Mapping[str, float]

MODEL_PATH = Path(__file__).with_name("risk.json")
# For a mutant that changes no value or branch in any test.
HARMLESS_LOG_ODDS = 6.0
OBJECT_METHODS = ("hashCode", "toString", "equals", "<init>")
MOST_TESTS = 64


@cache
def shipped_model() -> RiskModel:
    return dict(json.loads(MODEL_PATH.read_text(encoding="utf-8")))


def traits(mutants: MutantTable) -> pd.DataFrame:
    """What the model sees of each covered mutant. Nothing in it is particular to a project."""
    operator = mutants["mutator"].map({name: _operator(name) for name in mutants["mutator"].unique()}).astype(str)
    return pd.DataFrame(
        {
            "base": 1.0,
            "operator": operator,
            # Some operators survive far less often once it is known that the mutant changes a value.
            "infecting": operator.where(mutants["reached"] >= 0, "unknown"),
            "instruction": operator + " " + mutants["opcode"].astype(str),
            "method": mutants["method"].where(mutants["method"].isin(OBJECT_METHODS), "other"),
            "tests": np.log2(mutants["infecting_tests"].clip(1, MOST_TESTS)),
        }
    )


def survival_log_odds(mutants: MutantTable, model: RiskModel | None = None) -> Floats:
    model = shipped_model() if model is None else model
    log_odds = np.zeros(len(mutants))
    for name, column in traits(mutants).items():
        if pd.api.types.is_numeric_dtype(column):
            log_odds += model.get(str(name), 0) * column.to_numpy()
        else:
            codes, values = pd.factorize(column)
            log_odds += np.array([model.get(f"{name}={value}", 0) for value in values])[codes]
    return np.where(mutants["infecting_tests"] == 0, HARMLESS_LOG_ODDS, log_odds)


def chance(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def _operator(mutator: str) -> str:
    """PIT moves operators between packages, and numbers the one that removes a switch's cases."""
    return mutator.rpartition(".")[2].rstrip("_0123456789")
