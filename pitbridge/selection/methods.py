"""Turns a method's name into its clusters."""

import numpy as np
import pandas as pd

from pitbridge.model.mutants import MutantTable
from pitbridge.selection.balanced import balanced
from pitbridge.selection.clusters import Deepening, Design
from pitbridge.selection.options import Goal, Method, Selection


def design_for(covered: MutantTable, selection: Selection, goal: Goal) -> Design:
    if selection.method == Method.RANDOM or covered.empty:
        return Deepening(np.zeros(len(covered), dtype=np.int64))
    covered = _without(covered, selection.leave_out)
    if selection.method == Method.BALANCED:
        return balanced(covered, goal.share)
    # These imports take a second or more, which the default method should not pay.
    if selection.method == Method.FCM:
        from pitbridge.selection.fuzzy import fuzzy

        return fuzzy(covered, selection)
    from pitbridge.selection.hierarchical import hierarchical

    return hierarchical(covered, linkage=selection.method.value)


def _without(covered: MutantTable, characteristics: tuple[str, ...]) -> MutantTable:
    """A characteristic is left out by giving it the value that tells nothing."""
    blanks = {name: 1 if pd.api.types.is_numeric_dtype(covered[name]) else "" for name in characteristics}
    covered = covered.assign(**blanks)
    if "infecting_tests" in characteristics:
        covered = covered.assign(infecting_tests=covered["covering_tests"], reached=-1)
    return covered
