"""Says why a run was slow."""

from collections import Counter
from collections.abc import Sequence

# Fewer cost no time worth a word.
FEWEST_TO_MENTION = 5


def why_most_were_slow(notes: Sequence[str]) -> str:
    """`notes` are those of the mutants that ran. Empty unless most of them could not stay on a warm worker."""
    slow = Counter(note for note in notes if note.startswith("run in a new "))
    if slow.total() < FEWEST_TO_MENTION or 2 * slow.total() <= len(notes):
        return ""
    ((commonest, count),) = slow.most_common(1)
    return (
        f"{slow.total():,} of {len(notes):,} mutants took a slower way than a warm worker. {count:,} were {commonest}."
    )
