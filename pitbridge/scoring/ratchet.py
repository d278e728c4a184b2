"""The gate that fails when the score has dropped against a baseline."""

from collections.abc import Collection

from pitbridge.model.mutants import ResultTable
from pitbridge.model.verdict import UNDETECTED, Source, Status
from pitbridge.scoring.difference import score_change
from pitbridge.scoring.gate import Decision, GateResult

# Summed weights carry this much dust, in points.
_NO_CHANGE = 1e-7


def ratchet(before: ResultTable, after: ResultTable, ignored: Collection[str]) -> GateResult:
    """It fails only if the change's whole 95% interval lies below 0, and so wrongly at most 2.5% of the time.

    A mutant that is `ignored` and undetected is left out on both sides, unless one is a sample, whose weights need it.
    """
    if not any((side["source"] == Source.INFERRED).any() for side in (before, after)):
        undetected = {key for side in (before, after) for key in side.loc[side["status"].isin(UNDETECTED), "key"]}
        before, after = (side[~side["key"].isin(list(undetected.intersection(ignored)))] for side in (before, after))
    change = score_change(before, after)
    if change.high < -_NO_CHANGE:
        decision = Decision.FAILED
    elif (
        change.change < -_NO_CHANGE
        and (after["representative"].astype(bool) & after["status"].isin(["", Status.STARTED])).any()
    ):
        # The interval allows that these are all detected, which must not be what lets the gate pass.
        decision = Decision.UNDECIDED
    else:
        decision = Decision.PASSED
    return GateResult("ratchet", "", 0, change.change, decision)
