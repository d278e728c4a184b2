"""The thesis's characteristics as coordinates from 0 to 1, so that none outweighs the others by its unit."""

import numpy as np
import pandas as pd
from sklearn.preprocessing import OneHotEncoder, minmax_scale

from pitbridge.model.arrays import Floats
from pitbridge.model.mutants import MutantTable
from pitbridge.selection.options import NOMINAL_CHARACTERISTICS, NUMERIC_CHARACTERISTICS


def scaled_numbers(mutants: MutantTable) -> Floats:
    """Logarithms are scaled, because a few huge counts would press all others together."""
    numbers = mutants[list(NUMERIC_CHARACTERISTICS)].to_numpy(dtype=float)
    return np.asarray(minmax_scale(np.log1p(numbers.clip(min=0))))


def one_hot(mutants: MutantTable) -> Floats:
    """Any two different names lie at distance 1."""
    return np.asarray(OneHotEncoder(sparse_output=False).fit_transform(_name_codes(mutants)) / np.sqrt(2))


def scaled_codes(mutants: MutantTable) -> Floats:
    """One coordinate for each nominal characteristic, with its names in alphabetical order."""
    return np.asarray(minmax_scale(_name_codes(mutants)))


def _name_codes(mutants: MutantTable) -> Floats:
    return np.column_stack([pd.factorize(mutants[name], sort=True)[0] for name in NOMINAL_CHARACTERISTICS]).astype(
        float
    )
