"""The comments in the sources that accept survivors, as the export found them."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from pitbridge.model.mutants import ResultTable
from pitbridge.model.verdict import DETECTED
from pitbridge.store.woven import Woven

_FILE = "accept-comments.json"


class AcceptComment(Struct):
    source_path: str
    line: int
    # Without a reason it accepts nothing.
    reason: str
    keys: list[str]


def write_accept_comments(woven: Woven, comments: list[AcceptComment]) -> None:
    (woven.folder / _FILE).write_bytes(msgspec.json.encode(comments))


def read_accept_comments(woven: Woven) -> list[AcceptComment]:
    path = woven.folder / _FILE
    return msgspec.json.decode(path.read_bytes(), type=list[AcceptComment]) if path.exists() else []


def needless_comments(comments: list[AcceptComment], results: ResultTable, is_whole: bool) -> Iterator[str]:
    """A line for each that accepts nothing. Unless the results are of the whole project, mutants may be missing."""
    detected = set(results.loc[results["status"].isin(DETECTED), "key"])
    for comment in comments:
        start = f"{comment.source_path}:{comment.line}: this `pitbridge: accept` comment"
        if not comment.reason:
            yield f"{start} gives no reason, so it accepts nothing. Write the reason after it, on the same line."
        elif comment.keys and detected.issuperset(comment.keys):
            yield f"{start} is needless, since tests detect all of its mutants. Remove it."
        elif is_whole and not comment.keys:
            yield f"{start} has no mutant. Remove it, or move it to the statement or the method that it is about."
