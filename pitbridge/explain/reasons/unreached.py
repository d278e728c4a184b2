"""Not reached: the nearest branch on the way to the mutant that tests never take."""

from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tree_sitter import Node

from pitbridge.explain.java_source import ancestors, parent_of, part, parts
from pitbridge.explain.reasons.site import Site, code
from pitbridge.explain.spans.conditions import jumps_when_true
from pitbridge.model.listing import CALLS, CONDITIONAL_JUMPS, SWITCHES, Method

MOST_CONDITIONS = 2


class Barrier(NamedTuple):
    """The last point on a way to the mutant that tests may reach."""

    # "condition", "switch", "catch", or "call" where only an exception can have stopped them.
    kind: str
    position: int
    # For a condition: the way to the mutant is its jump.
    is_taken: bool = False
    # Nothing between here and the first code that is known to be unreached can throw.
    is_certain: bool = True


def barriers(method: Method, start: int, is_reached: Mapping[int, bool]) -> list[Barrier]:
    """The nearest first. `is_reached` holds the positions that have a mutant, and so a probe."""
    before: dict[int, list[int]] = defaultdict(list)
    for position, instruction in enumerate(method.code):
        for target in {*instruction.targets, *([position + 1] if instruction.falls_through else [])}:
            before[target].append(position)
    handlers = {position for position, _ in method.handlers}
    found, seen, waiting = [], {start}, deque([(start, True)])
    while waiting:
        at, is_certain = waiting.popleft()
        if at in handlers:
            found.append(Barrier("catch", at, is_certain=is_certain))
        for position in before[at]:
            instruction, reached = method.code[position], is_reached.get(position)
            is_branch = instruction.opcode in CONDITIONAL_JUMPS
            if instruction.opcode in SWITCHES:
                found.append(Barrier("switch", position, is_certain=is_certain))
            elif reached:
                kind = "condition" if is_branch else "call"
                found.append(Barrier(kind, position, at in instruction.targets, is_certain))
            elif position not in seen:
                seen.add(position)
                may_stop = is_branch or instruction.opcode in CALLS
                waiting.append((position, reached is False or (is_certain and not may_stop)))
    return found


def behind_barriers(site: Site, found: list[Barrier], node_at: Callable[[int], Node | None]) -> tuple[str, bool]:
    """The reason, and whether it names what is missing. Tests do enter the method."""
    if loop := _loop_around(site, found):
        return f"No test gets this far in the loop over {code(part(loop, 'value'))}. Missing: an element in it.", True
    if not found:
        earlier = site.method.code[: site.position]
        calls = [each for each in earlier if each.opcode in CALLS]
        if calls and not any(each.targets for each in earlier):
            named = f"the call to {calls[0].name}" if len(calls) == 1 else "a call before this point"
            return f"Tests enter {site.method_name}, but in each of them {named} throws.", True
        return f"Tests enter {site.method_name}, but none gets this far.", False
    nearest = found[0]
    line = site.method.code[nearest.position].line
    if nearest.kind == "catch":
        caught = {name.rpartition("/")[2] for at, name in site.method.handlers if at == nearest.position}
        thrown = " or ".join(sorted(name or "an exception" for name in caught))
        ending = "and in no test does it" if nearest.is_certain else "and no test gets here that way"
        return f"This runs only when the try block before line {line} throws {thrown}, {ending}.", True
    if nearest.kind == "switch":
        return _in_a_case(site, line)
    if nearest.kind == "call":
        return f"Tests get as far as line {line}, but in each an exception is thrown before this point.", True
    conditions = [each for each in found if each.kind == "condition"][:MOST_CONDITIONS]
    outcomes = [_outcome(site.method, each, node_at(each.position)) for each in conditions]
    is_named = all(node_at(each.position) for each in conditions)
    if all(each.is_certain for each in conditions):
        return f"No test gets here. Tests reach line {line}, but none with {', or '.join(outcomes)}.", is_named
    return f"Tests reach line {line}, but none gets from there to here. That takes {', or '.join(outcomes)}.", is_named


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
            return None if any(site.method.code[each.position].line >= first_line for each in found) else around
    return None


def _in_a_case(site: Site, line: int) -> tuple[str, bool]:
    for case in ancestors(site.node) if site.node else ():
        if case.type in ("switch_block_statement_group", "switch_rule"):
            selector = parts(part(parent_of(parent_of(case)), "condition"))[0]
            return f"No test gets here. It lies in {code(parts(case)[0])} of the switch on {code(selector)}.", True
    return f"No test gets here. The way leads through the switch on line {line}.", False
