"""What is found out about one mutant."""

from collections.abc import Sequence
from typing import NamedTuple

from pitbridge.model.explanation import Cause


class Reason(NamedTuple):
    cause: Cause
    text: str
    is_specific: bool = False
    # The tests that came nearest, the best first. Without any, the covering tests are ranked.
    tests: Sequence[int] = ()
