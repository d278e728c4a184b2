"""Mines rules x => y that nearly always hold, and selects executions that break them (Zheng, Lyu and Xie).

On seeded faults a broken rule marks rare code rather than a fault: the method does about as well when it is given
the run without the fault.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from pitbridge.model.arrays import Floats, Ints
from pitbridge.runtime.errors import UsageError
from pitbridge.text.figures import counted
from pitbridge.triage.executions import Counts, Executions
from pitbridge.triage.methods.cluster_order import draw_sample
from pitbridge.triage.options import Options
from pitbridge.triage.ranking import Ranking
from pitbridge.triage.wording import quoted

# Mining counts every pair of predicates in every execution. These limits keep it to seconds and some hundred megabytes,
# by leaving out the rarest predicates.
MOST_PREDICATES = 6_000
MOST_PAIR_COUNTS = 10**11
CELLS_AT_ONCE = 10**7


@dataclass(frozen=True)
class Rule:
    premise: str
    conclusion: str
    # How many executions have the premise.
    support: int
    breakers: Ints

    @property
    def confidence(self) -> float:
        return 1 - len(self.breakers) / self.support

    @property
    def reason(self) -> str:
        return (
            f"It has {quoted(self.premise)} without {quoted(self.conclusion)}. "
            f"Of {self.support:,} executions with the first, {self.support - len(self.breakers):,} have both."
        )


def rank_by_rules(executions: Executions, options: Options) -> Ranking:
    if not executions.predicates.names:
        raise UsageError(
            "--method rules needs predicates, and these executions have none",
            "Add a column named predicates or columns of true and false, or use another method.",
        )
    rules, notes = mine_rules(executions.predicates)
    broken, strongest = np.zeros(len(executions)), np.full(len(executions), -1)
    for number, rule in reversed(list(enumerate(rules))):
        broken[rule.breakers] += 1
        strongest[rule.breakers] = number
    shuffled = draw_sample(len(executions), len(executions), options.seed)
    selected = _select(rules, preference=broken + np.argsort(shuffled) / len(executions))
    by_strength = shuffled[np.argsort(np.where(strongest < 0, len(rules), strongest)[shuffled], kind="stable")]
    others = [int(each) for each in by_strength if each not in selected]
    reasons = [rule.reason for rule in selected.values()] + [
        f"{rules[strongest[each]].reason} One ranked above it is like this too."
        if broken[each]
        else "Nothing about it stands out."
        for each in others
    ]
    notes.insert(0, f"{counted(len(rules), 'rule')} mined; {counted(len(selected), 'execution')} can show them all.")
    return Ranking(np.array([*selected, *others]), reasons, len(selected), notes)


def mine_rules(predicates: Counts) -> tuple[list[Rule], list[str]]:
    """For each conclusion, the rule of highest confidence below 1. The surest comes first. Also returns notes.

    Predicates that hold in exactly the same executions would give the same rule, so the first stands for them all.
    """
    holds = sparse.csc_array(predicates.matrix.astype(bool))
    holds.sort_indices()
    holders = np.split(holds.indices, holds.indptr[1:-1])
    distinct = {holders[column].tobytes(): column for column in reversed(range(len(predicates.names)))}
    columns = sorted(distinct.values(), key=lambda column: (-len(holders[column]), column))
    columns = [column for column in columns if len(holders[column])]
    most = min(MOST_PREDICATES, int((MOST_PAIR_COUNTS / holds.shape[0]) ** 0.5))
    notes = [f"Rules were mined from the {most:,} commonest of {len(columns):,} predicates."] if columns[most:] else []
    columns = columns[:most]
    rules = []
    for conclusion, premise in _best_premises(holds[:, columns].tocsr()).items():
        x, y = columns[premise], columns[conclusion]
        breakers = np.setdiff1d(holders[x], holders[y], assume_unique=True)
        rules.append(Rule(predicates.names[x], predicates.names[y], len(holders[x]), breakers))
    return sorted(rules, key=lambda rule: (-rule.confidence, -rule.support)), notes


def _best_premises(holds: sparse.csr_array) -> dict[int, int]:
    """Maps each conclusion's column to the column of its premise with the highest confidence below 1.

    The columns are sorted by falling support, so the commoner premise wins a tie.
    """
    executions, predicates = holds.shape
    together = np.zeros((predicates, predicates), dtype=np.float32)
    step = max(1, CELLS_AT_ONCE // max(predicates, 1))
    for start in range(0, executions, step):
        block = holds[start : start + step].toarray().astype(np.float32)
        together += block.T @ block
    supports = together.diagonal().astype(float)
    best = {}
    for conclusion, both in enumerate(together):
        confidences = np.where(both < supports, both / supports, 0)
        if confidences.max() > 0:
            best[conclusion] = int(confidences.argmax())
    return best


def _select(rules: list[Rule], preference: Floats) -> dict[int, Rule]:
    """Executions that together break every rule, each with the rule that it was selected for."""
    selected: dict[int, Rule] = {}
    is_selected = np.zeros(len(preference), dtype=bool)
    for rule in rules:
        if not is_selected[rule.breakers].any():
            chosen = int(rule.breakers[preference[rule.breakers].argmax()])
            selected[chosen], is_selected[chosen] = rule, True
    return selected
