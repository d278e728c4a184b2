"""Reads comments such as `// pitbridge: accept <reason>`, and finds the mutants that each is about."""

import re
from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from pitbridge.model.build import Build
from pitbridge.model.mutants import MutantTable
from pitbridge.store.accept_comments import AcceptComment
from pitbridge.store.sources import source_lines
from pitbridge.syntax.languages import parsed
from pitbridge.syntax.tree import Source, ancestors, text_of

_MARK = re.compile(r"pitbridge\s*:?\s*accept(?:ed)?\b", re.IGNORECASE)
_COMMENT = re.compile(rf"^[ \t/*]*{_MARK.pattern}[ \t:,\u2013\u2014-]*(?P<reason>.*)", re.IGNORECASE | re.MULTILINE)
_BODIES = ("block", "constructor_body", "switch_block", "class_body", "lambda_literal", "template_body")
_HOLDERS = (*_BODIES, "switch_block_statement_group", "interface_body", "enum_body_declarations", "when_expression")


def accept_comments(mutants: MutantTable, build: Build, project: Path) -> list[AcceptComment]:
    encodings = {module.name: module.encoding for module in build.modules}
    found = []
    for (module, path), rows in mutants[mutants["left_out"] == ""].groupby(["module", "source_path"]):
        lines = source_lines(project / str(path), encodings[str(module)]) or []
        if _MARK.search("\n".join(lines)) and (source := parsed(str(path), lines)):
            for line, reason, meant in comments_in(source, lines):
                keys = rows.loc[rows["line"].isin(meant), "key"].tolist()
                found.append(AcceptComment(str(path), line, reason, keys))
    return found


def comments_in(source: Source, lines: list[str]) -> Iterator[tuple[int, str, range]]:
    """Each comment's line, its reason, and the lines that it is about."""
    for number in (number for number, line in enumerate(lines, 1) if _MARK.search(line)):
        for node in (each for each in source.on_line(number) if each.type.endswith("comment")):
            if found := _COMMENT.search(text_of(node).removesuffix("*/")):
                yield number, (found["reason"] or "").strip(), _meant_by(node, source, lines)


def _meant_by(comment: Node, source: Source, lines: list[str]) -> range:
    """A comment on a line of its own is about what follows it. One after code is about that code."""
    start = source.position(comment.start_byte)
    if code := lines[start.line - 1][: start.offset].rstrip():
        first = (
            each for each in source.on_line(start.line) if not each.is_extra and each.end_byte <= comment.start_byte
        )
        statement = _statement_around(max(first, key=lambda each: each.end_byte, default=comment))
        own = source.lines_of(statement)
        # After the brace that opens a block, it is about the block's head alone.
        return range(own.start, start.line + 1 if code.endswith("{") else own.stop)
    following = _next_code(comment)
    return source.lines_of(following) if following else range(0)


def _statement_around(node: Node) -> Node:
    around = [node, *ancestors(node)]
    return next((each for each in around if each.parent and each.parent.type in _HOLDERS and not each.is_extra), node)


def _next_code(comment: Node) -> Node | None:
    """A grammar may hang a comment at the end of the declaration before it, or among the next one's annotations."""
    if comment.parent and comment.parent.type == "modifiers":
        return comment.parent.parent
    for node in (comment, *ancestors(comment)):
        following = node.next_sibling
        while following and following.is_extra:
            following = following.next_sibling
        if following:
            follows_annotations = node.prev_sibling and node.prev_sibling.type == "modifiers"
            return node.parent if follows_annotations else following if following.is_named else None
    return None
