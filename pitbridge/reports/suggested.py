"""What `pitbridge suggest` tells besides its patch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from pitbridge.model.mutants import Mutant, file_and_line
from pitbridge.model.suggestion import Suggestion
from pitbridge.text.figures import counted
from pitbridge.text.operators import plain_change
from pitbridge.text.printable import printable

MOST_MISSES_NAMED = 10


@dataclass(frozen=True)
class Suggested:
    survivors: Sequence[Mutant]
    suggestions: Sequence[Suggestion]
    # Why each of the other survivors got none, by key.
    misses: dict[str, str]
    # The project's own build has passed with all of them.
    has_built: bool = False
    # Test files that were left out, since they are not Java.
    other_languages: Sequence[str] = ()

    def as_json(self) -> dict[str, Any]:
        return {
            "suggestions": msgspec.to_builtins(self.suggestions),
            "without_suggestion": [{"key": key, "reason": reason} for key, reason in self.misses.items()],
            "build_passed": self.has_built,
            "tests_in_other_languages": list(self.other_languages),
        }

    def text(self) -> str:
        return "\n".join(map(printable, self._lines()))

    def _lines(self) -> Iterator[str]:
        if not self.survivors:
            yield "The patch is empty: the last run lists no undetected mutant there."
            return
        by_key = {each["key"]: each for each in self.survivors}
        if self.suggestions:
            yield "Each assertion records what the code does today, which may be a bug. Check these values:"
        for each in self.suggestions:
            yield from (
                "",
                f"{each.test} ({'a new test' if each.is_new_test else 'one more assertion'}): {each.expected}",
            )
            yield from (f"  kills {_named(by_key[key])}" for key in each.kills)
        for reason in dict.fromkeys(self.misses.values()):
            keys = [key for key, each in self.misses.items() if each == reason]
            yield from ("", f"No suggestion for {counted(len(keys), 'survivor')}, since {reason}:")
            yield from (f"  {_named(by_key[key])}" for key in keys[:MOST_MISSES_NAMED])
            yield from [f"  and {len(keys) - MOST_MISSES_NAMED:,} more; --json lists all"] * (
                len(keys) > MOST_MISSES_NAMED
            )
        if self.other_languages:
            yield from ("", f"Left out, since only Java tests are written: {', '.join(self.other_languages)}")
        yield from ("", self._total())

    def _total(self) -> str:
        if not self.suggestions:
            return "The patch is empty. `pitbridge show KEY` says why a mutant survives, and which test to extend."
        killed = f"{len(self.survivors) - len(self.misses):,} of {counted(len(self.survivors), 'survivor')}"
        built = (
            "The build's tests pass with it." if self.has_built else "Each was proved, but the whole build was not run."
        )
        return f"The patch has {counted(len(self.suggestions), 'addition')}, and kills {killed}. {built}"


def _named(mutant: Mutant) -> str:
    change = plain_change(mutant["mutator"], mutant["description"], mutant["opcode"])
    return f"{file_and_line(mutant)}  {change}  [{mutant['key']}]"
