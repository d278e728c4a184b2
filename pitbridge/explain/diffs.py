"""A span's edit as people read it, and as `git apply` does."""

import difflib
import re
from collections.abc import Sequence
from typing import NamedTuple

from pitbridge.model.explanation import Position, Span


class Diff(NamedTuple):
    first_line: int
    removed: list[str]
    added: list[str]


def diff_of(span: Span, lines: Sequence[str]) -> Diff | None:
    """Only the lines that change. None for a span without a replacement."""
    if span.replacement is None:
        return None
    removed = list(lines[span.start.line - 1 : span.end.line])
    changed = removed[0][: span.start.offset] + span.replacement + removed[-1][span.end.offset :]
    added = changed.split("\n") if changed.strip() else []
    same_start = _shared_start(removed, added)
    same_end = _shared_start(removed[same_start:][::-1], added[same_start:][::-1])
    kept = (each[same_start : len(each) - same_end] for each in (removed, added))
    return Diff(span.start.line + same_start, *kept)


def patch_of(span: Span, text: str, path: str) -> str:
    """`text` is the file with its own line endings, and `path` starts at the root of the repository."""
    assert span.replacement is not None
    endings = list(re.finditer(r"\r\n?|\n", text))
    line_starts = [0, *(each.end() for each in endings)]
    start, end = (line_starts[each.line - 1] + each.offset for each in (span.start, span.end))
    replacement = span.replacement.replace("\n", endings[0][0] if endings else "\n")
    return unified_diff(text, text[:start] + replacement + text[end:], path)


def unified_diff(text: str, changed: str, path: str) -> str:
    before, after = (re.findall(r"[^\n]*\n|[^\n]+", each) for each in (text, changed))
    old, new = (_quoted(f"{side}/{path}") for side in "ab")
    lines = difflib.unified_diff(before, after, old, new)
    body = (line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
    return f"diff --git {old} {new}\n{''.join(body)}"


def utf16_column(position: Position, lines: Sequence[str]) -> int:
    """From 1, and counted as Java and JavaScript count, to which some characters are two."""
    return len(lines[position.line - 1][: position.offset].encode("utf-16-le", "surrogatepass")) // 2 + 1


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, pair in pairs if pair[0] != pair[1]), min(len(one), len(other)))


def _quoted(path: str) -> str:
    """As Git spells a path that is not plain."""
    if re.fullmatch(r"[\w./$+-]+", path, re.ASCII):
        return path
    return (
        '"'
        + "".join(chr(each) if 32 <= each < 127 and each not in b'"\\' else f"\\{each:03o}" for each in path.encode())
        + '"'
    )
