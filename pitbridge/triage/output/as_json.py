"""The whole ranking as one JSON object."""

import json
from dataclasses import asdict

from pitbridge.triage.result import Triage

FORMAT = 1


def to_json(triage: Triage) -> str:
    ranking, accuracy = triage.ranking, triage.accuracy
    document = {
        "format": FORMAT,
        "method": triage.options.method,
        "seed": triage.options.seed,
        "executions": len(triage.executions),
        "suspects": ranking.suspects,
        "accuracy": asdict(accuracy) if accuracy else None,
        "notes": triage.notes,
        "cophenetic": [asdict(fit) for fit in ranking.tree.fits] if ranking.tree else None,
        "ranking": [_entry(triage, *each) for each in zip(ranking.order.tolist(), ranking.reasons, strict=True)],
    }
    return json.dumps(document, allow_nan=False)


def _entry(triage: Triage, execution: int, reason: str) -> dict[str, object]:
    entry: dict[str, object] = {"id": triage.executions.ids[execution], "reason": reason}
    if (clusters := triage.ranking.clusters) is not None:
        entry["cluster"] = int(clusters[execution]) if clusters[execution] >= 0 else None
    if triage.observations.failed is not None:
        entry["failed"] = triage.is_known_failure(execution)
    return entry
