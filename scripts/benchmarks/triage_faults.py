"""How many seeded faults each triage method reveals, beside a control that never sees the fault.

    python scripts/benchmarks/triage_faults.py WORK [--set generated|tuning|written] [--share S] [--methods NAME ...]

A fault is one mutant that fails at least one execution and at most 5% of them. A method reveals the fault if it ranks
a failing execution in the first 2%. The control is the same method given the run without the fault, so what the
control reveals owes nothing to noticing the fault. The intervals hold for these programs only, which differ from
each other by far more than an interval's width.

Everything is kept in WORK, so a run that is stopped goes on where it was. Delete WORK/ranks after changing a method.
"""

from __future__ import annotations

import argparse
import json
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import triage_generated
import triage_written
from scipy.stats import bootstrap, hypergeom
from triage_seeding import SEED, Fault

from pitbridge.model.arrays import Floats
from pitbridge.triage.executions import Executions
from pitbridge.triage.methods.profiles import rank_by_profiles
from pitbridge.triage.options import Method, Options
from pitbridge.triage.ranking import Ranking
from pitbridge.triage.recording.assembly import assemble
from pitbridge.triage.result import RANKERS

TOP_SHARE = 0.02
SETS: dict[str, Callable[[Path, float, Counter[str]], Iterator[Fault]]] = {
    "generated": partial(triage_generated.faults, triage_generated.REPORTED),
    "tuning": partial(triage_generated.faults, triage_generated.TUNING),
    "written": triage_written.faults,
}
METHODS: dict[str, Callable[[Executions, Options], Ranking]] = {
    **{method.value: ranker for method, ranker in RANKERS.items()},
    Method.PROFILES.value: partial(rank_by_profiles, compares_choices=False),
}
_ORIGINALS: dict[str, Executions] = {}


class Score(NamedTuple):
    """Of one ranking, for one fault. `revealed` is 0 or 1, and `chance` is the same for as many random executions."""

    revealed: float
    chance: float
    # The rest are of the method's own suspects, as the papers measure.
    suspect_share: float
    revealed_by_suspects: float
    chance_of_suspects: float
    recall: float
    f_measure: float


# With the fault, and the control's.
Scores = list[tuple[Score, Score]]


def score(fault: Fault, order: Sequence[int], suspects: int) -> Score:
    size, failures, top = len(fault.run), len(fault.revealing), math.floor(TOP_SHARE * len(fault.run))
    fails = np.isin(order, fault.revealing)
    found = int(fails[:suspects].sum())
    return Score(
        revealed=bool(fails[:top].any()),
        chance=hypergeom.sf(0, size, failures, top),
        suspect_share=suspects / size,
        revealed_by_suspects=found > 0,
        chance_of_suspects=hypergeom.sf(0, size, failures, suspects),
        recall=found / max(failures, 1),
        f_measure=2 * found / max(suspects + failures, 1),
    )


def scores(fault: Fault, methods: Iterable[str], seed: int, ranks: Path) -> dict[str, tuple[Score, Score]]:
    """Each fault has its own seed for ties, so that a project's control is not one lucky or unlucky ranking."""
    faulty = cache(lambda: assemble(fault.run))

    def original() -> Executions:
        if fault.project not in _ORIGINALS:
            _ORIGINALS[fault.project] = assemble(fault.original)
        return _ORIGINALS[fault.project]

    def kept(method: str, executions: Callable[[], Executions], name: str) -> Score:
        file = ranks / method / f"{fault.project}-{fault.name}-{name}.json"
        if not file.exists():
            ranking = METHODS[method](executions(), Options(seed=seed))
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps([ranking.order.tolist(), ranking.suspects]))
        return score(fault, *json.loads(file.read_text()))

    return {method: (kept(method, faulty, "faulty"), kept(method, original, "control")) for method in methods}


def print_top(rows: dict[str, Scores]) -> None:
    print("\n| | Faults | Revealed | Control | Chance | Times chance | Times control |\n|---|---|---|---|---|---|---|")
    for name, pairs in rows.items():
        found, blind, chance = np.array([(own.revealed, control.revealed, own.chance) for own, control in pairs]).T
        shares = " | ".join(f"{each.mean():.1%}" for each in (found, blind, chance))
        print(f"| {name} | {len(pairs)} | {shares} | {_ratio(found, chance)} | {_ratio(found, blind)} |")


def print_suspects(rows: dict[str, Scores]) -> None:
    print("\n| | Suspects | Faults revealed | By chance | Failures held | F-measure |\n|---|---|---|---|---|---|")
    for name, pairs in rows.items():
        for label, means in zip((name, "its control"), np.array(pairs).mean(axis=0), strict=True):
            mean = Score(*means)
            shares = (mean.suspect_share, mean.revealed_by_suspects, mean.chance_of_suspects, mean.recall)
            print(f"| {label} | {' | '.join(f'{each:.1%}' for each in shares)} | {mean.f_measure:.2f} |")


# A resample may hold no fault that the control reveals.
@np.errstate(divide="ignore", invalid="ignore")
def _ratio(found: Floats, other: Floats) -> str:
    """With a 95% bootstrap interval over the faults."""
    low, high = bootstrap(
        (found, other), lambda a, b: a.sum() / b.sum(), paired=True, method="percentile", rng=SEED
    ).confidence_interval
    return f"{found.sum() / other.sum():.2f} ({low:.2f} to {high:.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("--set", choices=SETS, default="generated")
    parser.add_argument("--share", type=float, default=1, help="use only this seeded share of the faults, such as 0.3")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS))
    arguments = parser.parse_args()
    work = arguments.work.resolve()
    fates: Counter[str] = Counter()
    by_method: defaultdict[str, Scores] = defaultdict(list)
    by_group: defaultdict[str, Scores] = defaultdict(list)
    for number, fault in enumerate(SETS[arguments.set](work, arguments.share, fates)):
        own = scores(fault, arguments.methods, number, work / "ranks" / f"{arguments.set}-{arguments.share:g}")
        for method, pair in own.items():
            by_method[method].append(pair)
        for group in (fault.project, "With a new exception" if fault.throws else "Without one"):
            by_group[group].append(own[arguments.methods[0]])
    print(f"{fates.total()} mutants drawn: " + ", ".join(f"{count} {fate}" for fate, count in fates.most_common()))
    print_top(by_method)
    print(f"\nOf {arguments.methods[0]} alone:")
    print_top(dict(sorted(by_group.items())))
    print_suspects(by_method)


if __name__ == "__main__":
    main()
