"""One mutant, for the terminal."""

from typing import Any

from pitbridge.model.verdict import Source, Status
from pitbridge.text.figures import counted
from pitbridge.text.names import short_method_name, short_test_name
from pitbridge.text.printable import printable

MOST_TESTS_LISTED = 15
MOST_REPRESENTATIVES_LISTED = 3
_HOW_KNOWN = {
    Source.RUN: "run just now",
    Source.REUSED: "measured by an earlier run",
    Source.PROVED: "proved: it changes no value or branch in any of its tests",
    Source.UNCOVERED: "no test reaches it",
}


def mutant_text(mutant: dict[str, Any]) -> str:
    tests, cluster = mutant["covering_tests"], mutant["cluster"]
    lines = [
        f"{mutant['source_path']}:{mutant['line']}  [{mutant['key']}]",
        f"    {mutant['source_line'].expandtabs(4)}",
        f"Change   {mutant['change']}, in {short_method_name(mutant['class'], mutant['method'])}",
        f"Verdict  {_verdict(mutant)}",
    ]
    if mutant["killing_test"]:
        lines.append(f"Killer   {short_test_name(mutant['killing_test'])}")
    if mutant["note"]:
        lines.append(f"Note     {mutant['note']}")
    if mutant["accepted"]:
        lines.append(f"Accepted {mutant['accepted']}")
    if cluster:
        keys = cluster["representatives"]
        named = ", ".join(keys) if len(keys) <= MOST_REPRESENTATIVES_LISTED else f"{len(keys):,} of them"
        lines.append(f"Cluster  {cluster['number']}: {counted(cluster['size'], 'mutant')}, represented by {named}")
    lines.append(f"Covered by {counted(len(tests), 'test')}")
    lines += [f"    {short_test_name(name)}" for name in tests[:MOST_TESTS_LISTED]]
    if len(tests) > MOST_TESTS_LISTED:
        lines.append(f"    and {len(tests) - MOST_TESTS_LISTED:,} more; --json lists all")
    return "\n".join(map(printable, lines))


def _verdict(mutant: dict[str, Any]) -> str:
    if mutant["status"] == Status.STARTED:
        return "none: it was tried without a result"
    if mutant["status"]:
        return f"{mutant['status']} ({_HOW_KNOWN[mutant['source']]})"
    guess = (mutant["cluster"] or {}).get("inferred_status")
    return "none: it has not been run" + (f". Its cluster suggests {guess}" if guess else "") + ". --run measures it"
