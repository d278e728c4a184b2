"""Reduces text and traces to what tells executions apart."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

NUMBER = r"(?:(?<![\w-])-)?[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?"
_TOKEN = re.compile(rf"({NUMBER})|([^\W\d]+)")


def tokenise(text: str) -> str:
    """Words stay, in lower case. A number becomes its sign, and everything else goes."""
    return " ".join(word.casefold() or str(int(np.sign(float(number)))) for number, word in _TOKEN.findall(text))


def compress(traces: Sequence[Sequence[str]]) -> list[str]:
    """Each step becomes a key, and the commonest steps get the shortest keys."""
    by_frequency = Counter(chain.from_iterable(traces)).most_common()
    keys = {step: np.base_repr(rank, 36) for rank, (step, _) in enumerate(by_frequency)}
    return [" ".join(map(keys.__getitem__, trace)) for trace in traces]
