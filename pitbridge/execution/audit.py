"""`--audit`: runs some of the verdicts again, each alone under stock PIT."""

import random
from typing import Any

from pitbridge.execution.pit import PitExecutor
from pitbridge.execution.verdicts import Verdicts
from pitbridge.export.stored import Export
from pitbridge.reports.names import counted
from pitbridge.verdict import DETECTED, Status
from pitbridge.workspace import Workspace


def audit(workspace: Workspace, export: Export, verdicts: Verdicts, count: int, seed: int) -> dict[str, Any]:
    """A uniform sample of the measured verdicts. Two differ when only one of them counts as detected."""
    candidates = sorted(number for number, verdict in verdicts.known.items() if verdict.status != Status.STARTED)
    chosen = random.Random(seed).sample(candidates, min(count, len(candidates)))
    workspace.progress.begin(f"Auditing {counted(len(chosen), 'verdict')} under stock PIT", len(chosen))
    differences = []
    with workspace.phase("audit"):
        for number, stock in PitExecutor(workspace, export).stock_verdicts(chosen):
            workspace.progress.advance()
            ours, mutant = verdicts.known[number].status, export.mutants.iloc[number]
            if (ours in DETECTED) != (stock.status in DETECTED) or stock.status == Status.STARTED:
                place = f"{mutant['source_file']}:{mutant['line']}"
                differences.append({"key": mutant["key"], "place": place, "status": ours, "stock_status": stock.status})
    return {"checked": len(chosen), "differences": differences}
