"""Not reached: the nearest branch on the way to the mutant that tests never take."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tree_sitter import Node

from pitbridge.explain.reasons.site import Site, code
from pitbridge.explain.spans.conditions import jumps_when_true
from pitbridge.model.listing import CONDITIONAL_JUMPS, SWITCHES, Method
from pitbridge.syntax.tree import ancestors, parent_of, part, parts

MOST_CONDITIONS = 2


class Barrier(NamedTuple):
    """The last point on a way to the mutant that tests may reach."""

    # "condition", "switch", "catch", "entry", or "other" for any other instruction that tests do reach.
    kind: str
    position: int
    # For a condition: the way to the mutant is its jump.
    is_taken: bool
    # What lies between here and the first code that is known to be unreached, and could stop a test unseen.
    may_throw: bool
    has_branches: bool

    @property
    def may_stop_unseen(self) -> bool:
        return self.may_throw or self.has_branches


def barriers(method: Method, start: int, is_reached: Mapping[int, bool]) -> list[Barrier]:
    """The nearest first. `is_reached` holds the positions that have a mutant, and so a probe."""
    before = method.predecessors
    handlers = {position for position, _ in method.handlers}
    found, seen, waiting = [], {start}, deque([(start, False, False)])
    while waiting:
        at, may_throw, has_branches = waiting.popleft()
        if at in handlers or at == 0:
            found.append(Barrier("catch" if at else "entry", at, False, may_throw, has_branches))
        for position in before[at]:
            instruction, reached = method.code[position], is_reached.get(position)
            is_branch, is_switch = instruction.opcode in CONDITIONAL_JUMPS, instruction.opcode in SWITCHES
            if reached or is_switch:
                kind = "switch" if is_switch else "condition" if is_branch else "other"
                found.append(Barrier(kind, position, at in instruction.targets, may_throw, has_branches))
            elif position not in seen:
                seen.add(position)
                unseen = may_throw or instruction.may_throw, has_branches or is_branch
                waiting.append((position, *(unseen if reached is None else (False, False))))
    # Code after a catch clause has other ways in.
    return [each for each in found if each.kind != "catch"] or found


def behind_barriers(
    site: Site, found: list[Barrier], node_at: Callable[[int], Node | None], taken_in: str | None = None
) -> tuple[str, bool]:
    """The reason, and whether it names what is missing. Tests do enter the method.

    `taken_in` is a test that passes the nearest condition. It is empty if none does, and None if that is not known.
    """
    nearest = found[0]
    line = site.method.code[nearest.position].line
    conditions = [each for each in found if each.kind == "condition"][:MOST_CONDITIONS]
    outcomes = ", or ".join(_outcome(site.method, each, node_at(each.position)) for each in conditions)
    if not taken_in and (loop := _loop_around(site, found)):
        also = f", and {outcomes}" if outcomes else ""
        return f"No test gets this far in the loop over {code(part(loop, 'value'))}. That takes an element{also}.", True
    if nearest.kind == "catch":
        caught = {name.rpartition("/")[2] for at, name in site.method.handlers if at == nearest.position}
        thrown = " or ".join(sorted(name or "an exception" for name in caught))
        return f"No test gets here. This runs only when the try block before line {line} throws {thrown}.", True
    if nearest.kind == "switch":
        return _in_a_case(site, line)
    if nearest.kind != "condition":
        start = f"Tests enter {site.method_name}" if nearest.kind == "entry" else f"Tests get as far as line {line}"
        if nearest.has_branches:
            return f"{start}, but none gets from there to here.", False
        return f"{start}, but in each an exception is thrown before this point.", True
    is_named = all(node_at(each.position) for each in conditions)
    if taken_in:
        start = f"{taken_in} gets to line {line} with {_outcome(site.method, nearest, node_at(nearest.position))}"
        if nearest.has_branches:
            return f"{start}, but no test gets from there to here.", False
        return (
            f"{start}, but then an exception is thrown before this point. Missing: an input that gets past that.",
            True,
        )
    if any(each.may_stop_unseen for each in conditions[taken_in is not None :]):
        needed = f"That takes {outcomes}, and nothing on the way that throws or turns off"
        return f"Tests reach line {line}, but none gets from there to here. {needed}.", is_named
    return f"No test gets here. Tests reach line {line}, but none with {outcomes}.", is_named


def _outcome(method: Method, barrier: Barrier, node: Node | None) -> str:
    jump = method.code[barrier.position]
    if node is None:
        return f"the other outcome of the condition on line {jump.line}"
    return f"{code(node)} {str(barrier.is_taken == jumps_when_true(node, jump)).lower()}"


def _loop_around(site: Site, found: list[Barrier]) -> Node | None:
    """PIT puts no mutant, and so no probe, at the jump of a for-each loop."""
    for around in ancestors(site.node) if site.node else ():
        if around.type in ("lambda_expression", "class_body"):
            break
        if (
            around.type == "enhanced_for_statement"
            and site.node
            and site.node.start_byte > part(around, "value").end_byte
        ):
            first_line = around.start_point[0] + 1
            lines = (site.method.code[each.position].line for each in found if each.kind != "entry")
            return None if any(line >= first_line for line in lines) else around
    return None


def _in_a_case(site: Site, line: int) -> tuple[str, bool]:
    for case in ancestors(site.node) if site.node else ():
        if case.type in ("switch_block_statement_group", "switch_rule"):
            selector = parts(part(parent_of(parent_of(case)), "condition"))[0]
            return f"No test gets here. It lies in {code(parts(case)[0])} of the switch on {code(selector)}.", True
    return f"No test gets here. The way leads through the switch on line {line}.", False
