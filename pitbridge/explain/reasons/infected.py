"""Different: how far the difference got in one test. It reached the test, it rests in a field, or it was lost."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from pitbridge.explain.reasons.differences import (
    VARIES,
    Difference,
    differences,
    printed_differs,
    same_calls,
    same_exits,
)
from pitbridge.explain.reasons.site import Site, cut
from pitbridge.explain.reasons.unchanged import other_result
from pitbridge.model.explanation import Cause
from pitbridge.model.trace import Exit, Trace
from pitbridge.text.names import short_method_name, simple_class_name
from pitbridge.text.operators import returned_instead


class Reach(IntEnum):
    """The further the difference got, the less a test needs to detect it."""

    UNKNOWN = 0
    LOST_AT_ONCE = 1
    LOST_LATER = 2
    IN_A_FIELD = 3
    IN_AN_OBJECT = 4
    IN_A_RESULT = 5

    @property
    def cause(self) -> Cause:
        return Cause.UNKNOWN if not self else Cause.NOT_CHECKED if self >= Reach.IN_AN_OBJECT else Cause.NOT_VISIBLE


class Finding(NamedTuple):
    reach: Reach
    text: str
    has_values: bool = True


def finding_in(site: Site, test: str, original: Trace, mutated: Trace, spelt: Callable[[Exit], str]) -> Finding:
    """`spelt` gives a call as the test's source has it, or nothing."""
    found = [each for pair in same_calls(original.calls, mutated.calls) for each in differences(*pair)]
    furthest = max(found, key=lambda each: (_reach(each), -each.path.count(".")), default=None)
    if furthest and _reach(furthest) >= Reach.IN_AN_OBJECT:
        return Finding(_reach(furthest), f"{_in_test(test, furthest, spelt)}, and the test still passed.")
    if printed_differs(original, mutated):
        one, other = (f'"{each.printed}"'.replace("\n", "\\n") for each in (mutated, original))
        text = f"{test} printed {cut(one, other)} where the original prints {cut(other, one)}, and still passed."
        return Finding(Reach.IN_AN_OBJECT, text)
    if furthest:
        end = (
            "The test does not notice that field" if furthest.original.caller else "No code of the test made that call"
        )
        return Finding(Reach.IN_A_FIELD, f"{_in_test(test, furthest, spelt)}. {end}.")
    return _lost(site, test, original, mutated)


def _reach(difference: Difference) -> Reach:
    if difference.original.caller is None:
        # A framework or another thread made the call.
        return Reach.IN_A_FIELD
    if difference.path == "result":
        return Reach.IN_A_RESULT
    is_remote = difference.root in ("this", "static") or difference.path.count(".") > 1
    return Reach.IN_A_FIELD if is_remote else Reach.IN_AN_OBJECT


def _in_test(test: str, difference: Difference, spelt: Callable[[Exit], str]) -> str:
    call, caller = _name(difference.original), difference.original.caller
    if caller is None:
        return f"In {test}, {call} {_unlike(difference)}"
    call = (spelt(difference.original) or call) if caller.is_direct else f"{call}, called through a library,"
    place = f"{caller.file or simple_class_name(caller.class_name)}:{caller.line}"
    return f"In {test} ({place}), {call} {_unlike(difference)}"


def _unlike(difference: Difference) -> str:
    """A predicate such as "returned 3 where the original returns 4"."""
    original, mutated, path = difference
    was, now = difference.values
    was, now = cut(was, now), cut(now, was)
    if path == "result":
        did = {"returned": f"returned {now}", "threw": f"threw {now}", "ended": "returned normally"}
        does = {"returned": f"returns {was}", "threw": f"throws {was}", "ended": "returns normally"}
        return f"{did[mutated.ending]} where the original {does[original.ending]}"
    root = difference.root
    inside = path.removeprefix(root).removeprefix(".")
    holder = mutated.state.get(root, "")
    if root == "result":
        start = f"returned {holder} with `{inside}`"
    elif root == "this":
        start = f"left the field `{inside}` of {holder}" if inside else "left its object"
    elif root == "static":
        start = f"left the static field `{inside}`"
    else:
        argument = f"its argument {root.removeprefix('argument')}"
        start = f"left `{inside}` of {argument}, {holder}," if inside else f"left {argument}"
    return f"{start} as {now} where the original has {was}"


def _lost(site: Site, test: str, original: Trace, mutated: Trace) -> Finding:
    pairs = list(same_exits(original.exits, mutated.exits))
    firsts = [next(differences(*pair), None) for pair in pairs]
    if inner := next(filter(None, firsts), None):
        later = pairs[firsts.index(inner) :]
        around = (pair for pair in later if pair[0].infection <= inner.original.infection and _alike(*pair))
        end = next((pair for pair in around if not any(differences(*pair))), None)
        lost = f"But {_name(end[0])} {_alike(*end)}" if end else "The test saw nothing of that"
        return Finding(Reach.LOST_LATER, f"In {test}, {_name(inner.original)} {_unlike(inner)}. {lost}.")
    seen = _seen_at(site, original)
    if pairs and pairs[0][0].state.get("result") == VARIES:
        varies = (
            f"What {_name(pairs[0][0])} returns varies between runs, and the test passes with the mutant's result too."
        )
        return Finding(Reach.UNKNOWN, f"In {test}, {seen or 'the mutant changes a value'}. {varies}", bool(seen))
    alike = _alike(*pairs[0]) if pairs else ""
    if not alike:
        text = f"In {test}, {seen or 'the mutant changes a value'}. What comes of it could not be followed."
        return Finding(Reach.UNKNOWN, text, bool(seen))
    name = _name(pairs[0][0])
    start = f"In {test}, {seen}, but {name} {alike}." if seen else f"In {test}, {name} {alike}."
    return Finding(
        Reach.LOST_AT_ONCE, f"{start} Missing: {_missing(site)}.", bool(seen) or pairs[0][0].ending != "ended"
    )


def _seen_at(site: Site, original: Trace) -> str:
    if site.callee and original.arguments is not None:
        return f"the mutant leaves out {site.callee}({', '.join(map(cut, original.arguments))})"
    seen = site.at_infection(original.infecting)
    return f"{seen} and the mutant takes the other branch" if seen and site.is_jump else seen


def _missing(site: Site) -> str:
    if value := returned_instead(site.mutant["description"]):
        return other_result(site, value)
    if site.callee:
        return "an input for which that call throws, or changes something that a test can check"
    return "an input for which the two branches end differently" if site.is_jump else "an input for which it matters"


def _alike(original: Exit, mutated: Exit) -> str:
    """A predicate such as "returned 90 either way". Empty unless that was seen."""
    result = original.state.get("result")
    if original.ending != mutated.ending or result != mutated.state.get("result") or result == VARIES:
        return ""
    doubt = "" if original.is_whole and mutated.is_whole else ", as far as that can be read"
    if result is None:
        # It may have changed the static fields of any class, and only those of the mutant's are read.
        has_objects = any(path.startswith(("this", "argument")) for path in original.state)
        return "showed no difference in its object or arguments" + doubt if has_objects else ""
    if not result.startswith(("a ", "an ")) or result.startswith("an empty"):
        return f"{original.ending} {cut(result)} either way"
    return f"returned {result} with the same contents either way" + doubt


def _name(call: Exit) -> str:
    class_name, _, method = call.method.rpartition(".")
    return short_method_name(class_name, method)
