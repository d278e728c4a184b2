"""Says why a run was slow."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pitbridge.model.verdict import JUDGED_ALONE
from pitbridge.text.names import short_test_name

# Fewer cost no time worth a word.
FEWEST_TO_MENTION = 5
# A run is slow if its mutants took longer than this, and longer than all that came before them.
SLOW_SECONDS = 20
# At most this many tests or mutants are named, each with at least this share of the workers' time.
MOST_NAMED, LEAST_SHARE = 3, 0.05


class MutantTime(NamedTuple):
    seconds: float
    class_name: str
    # With its key and status.
    place: str


def why_most_were_slow(notes: Sequence[str]) -> str:
    """`notes` are those of the mutants that ran. Empty unless most of them could not stay on a warm worker."""
    slow = Counter(note for note in notes if note.startswith(JUDGED_ALONE))
    if slow.total() < FEWEST_TO_MENTION or 2 * slow.total() <= len(notes):
        return ""
    ((commonest, count),) = slow.most_common(1)
    return (
        f"{slow.total():,} of {len(notes):,} mutants took a slower way than a warm worker. {count:,} were {commonest}."
    )


def where_the_time_went(
    phases: Mapping[str, float], mutants: Sequence[MutantTime], seconds_by_test: Mapping[str, float]
) -> list[str]:
    """After a slow run: what cost most, each with what the user can do."""
    spent, total = phases.get("mutants", 0), sum(each.seconds for each in mutants)
    if spent < max(SLOW_SECONDS, sum(phases.values()) - spent) or not total:
        return []
    by_class: Counter[str] = Counter()
    by_test: Counter[str] = Counter()
    for each in mutants:
        by_class[each.class_name.partition("$")[0]] += round(1000 * each.seconds)
    for name, seconds in seconds_by_test.items():
        by_test[short_test_name(name)] += round(1000 * seconds)
    by_mutant = Counter({each.place: round(1000 * each.seconds) for each in mutants})
    kinds = (
        ("tests", by_test, "Shorten them, or leave their classes out with --exclude-tests, which can lower the score."),
        ("mutants", by_mutant, "A quick test that fails on one spares it the slow ones."),
        ("mutated classes", by_class, "--exclude leaves a class out, and a wider --margin runs fewer mutants."),
    )
    lines = []
    for kind, millis, advice in kinds:
        costly = [(name, each / 1000) for name, each in millis.most_common(MOST_NAMED)]
        if named := [f"{name} {seconds:.0f} s" for name, seconds in costly if seconds >= LEAST_SHARE * total]:
            lines.append(f"Costliest {kind}, of the workers' {total:.0f} s: {'; '.join(named)}. {advice}")
    return lines
