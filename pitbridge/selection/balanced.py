"""The default method: alike mutants side by side, cut into even runs."""

import numpy as np
import pandas as pd

from pitbridge.selection.clusters import Splitting
from pitbridge.selection.runs import cut_order


def balanced(covered: pd.DataFrame, evenest_at: int) -> Splitting:
    table = covered.reset_index(drop=True).assign(infects=lambda mutants: mutants["infecting_tests"] > 0)
    members = table.sort_values(["infects", "mutator", "module", "class", "method", "line", "key"]).index.to_numpy()
    return Splitting(members, cut_order(np.ones(len(members)), evenest_at), ordered=True)
