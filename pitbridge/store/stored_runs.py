"""Takes out of coverage what could give a secret away, before it is stored."""

from collections.abc import Sequence
from io import BytesIO

import numpy as np
import pandas as pd
from msgspec.structs import replace

from pitbridge.model.coverage import ClassRun
from pitbridge.model.hits import Hits


def fit_to_store(runs: Sequence[ClassRun]) -> list[ClassRun]:
    """Each hash of operands becomes a serial number, which shows only which tests gave a mutant the same ones.

    The text of a failure goes too. A class that has one is never reused.
    """
    hits = Hits.decode(*(test.hits for run in runs for test in run.tests))
    hits.operands[:] = pd.factorize(hits.mutants.astype(np.int64) << 32 | hits.operands.astype(np.uint32))[0]
    encoded = BytesIO(hits.encode())
    return [
        replace(
            run,
            tests=[replace(test, hits=encoded.read(len(test.hits))) for test in run.tests],
            failures=dict.fromkeys(run.failures, "failed"),
        )
        for run in runs
    ]
