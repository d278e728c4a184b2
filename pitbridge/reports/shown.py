"""All that `pitbridge show` tells of one mutant."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from pitbridge.explain.diffs import diff_of
from pitbridge.explain.worth import Worth
from pitbridge.model.explanation import Explanation, Location
from pitbridge.model.mutants import Mutant
from pitbridge.model.suggestion import Suggestion
from pitbridge.model.verdict import Source, Verdict
from pitbridge.text.operators import plain_change

_COLUMNS = ["key", "module", "class", "method", "mutator", "source_path", "line"]


@dataclass(frozen=True)
class ShownMutant:
    mutant: Mutant
    # None if it has not been run.
    verdict: Verdict | None
    location: Location
    # Of its source file.
    lines: Sequence[str]
    covering_tests: list[str]
    # The reason. Empty unless it is accepted.
    accepted: str
    explanation: Explanation | None
    cluster: dict[str, Any] | None
    # The proof. Empty unless it is equivalent.
    equivalent: str = ""
    worth: Worth | None = None
    suggestion: Suggestion | None = None

    def as_json(self) -> dict[str, Any]:
        mutant, verdict, span, explanation = self.mutant, self.verdict, self.location.span, self.explanation
        diff = span and diff_of(span, self.lines)
        return {column: value for column, value in mutant.items() if column in _COLUMNS} | {
            "source_line": self.lines[mutant["line"] - 1].strip() if 0 < mutant["line"] <= len(self.lines) else "",
            "change": plain_change(mutant["mutator"], mutant["description"], mutant["opcode"]),
            "covering_tests": self.covering_tests,
            "status": verdict.status if verdict else "",
            "source": verdict.source if verdict else Source.INFERRED,
            "killing_test": verdict.killing_test if verdict else "",
            "note": verdict.note if verdict else "",
            "accepted": self.accepted,
            "equivalent": self.equivalent,
            "ranked_low": self.worth.why_low if self.worth else "",
            "suggestion": self.suggestion and msgspec.to_builtins(self.suggestion),
            "cluster": self.cluster,
            "span": span
            and msgspec.to_builtins(span)
            | {
                name: {"line": at.line, "column": at.offset + 1}
                for name, at in (("start", span.start), ("end", span.end))
            },
            "diff": diff and diff._asdict(),
            "occurrence": self.location.occurrence,
            "occurrences": self.location.occurrences,
            "explanation": explanation and msgspec.to_builtins(explanation),
        }
