"""Reached, but never different: the input that no test gives, and the nearest that one does."""

from typing import NamedTuple

from pitbridge.explain.reasons.site import Site, code
from pitbridge.explain.spans.conditions import jumps_when_true
from pitbridge.text.operators import returned_instead, value_in_words


class Sighting(NamedTuple):
    test: str
    operands: tuple[str, str]
    # How many of the covering tests were traced, if not all were.
    among: int = 0


def needs_operands(site: Site) -> bool:
    return site.operator in ("ConditionalsBoundary", "Math")


def never_different(site: Site, sighting: Sighting | None) -> tuple[str, bool]:
    """The reason, and whether it has values or names what is missing."""
    if not site.mutant["reached"]:
        start = "Tests begin this statement, but in each an exception is thrown before the mutant's instruction."
        return f"{start} Missing: an input that gets past it.", True
    if site.operator == "ConditionalsBoundary":
        return _boundary(site, sighting), bool(site.sides or sighting)
    if value := returned_instead(site.mutant["description"]):
        return f"Every test gets {value_in_words(value)} here anyway. Missing: {other_result(site, value)}.", True
    if site.operator == "RemoveConditional" and site.node:
        always = site.mutant["mutator"].endswith("_ELSE") == jumps_when_true(site.node, site.instruction)
        seen, missing = ("true", "false") if always else ("false", "true")
        return f"{code(site.node)} is {seen} in every test. Missing: an input that makes it {missing}.", True
    start = f"In every test, the mutant gives the same value as {site.code('the original')}."
    if sighting is None:
        return start, False
    left, right = site.shown(sighting.operands)
    return f"{start} Missing: other operands than, say, {left} and {right} in {sighting.test}.", True


def other_result(site: Site, value: str) -> str:
    """What is missing for a mutant that returns `value`."""
    words = value_in_words(value)
    wanted = {"true": "false", "false": "true"}.get(words, f"not {words}")
    return f"a call in which {site.code('the result')} is {wanted}"


def _boundary(site: Site, sighting: Sighting | None) -> str:
    equal = "{} equal to {}".format(*map(code, site.sides)) if site.sides else "both sides of the comparison equal"
    if sighting is None:
        return f"No test reaches this with {equal}."
    left, right = site.shown(sighting.operands)
    nearest = f"The nearest of {sighting.among} traced" if sighting.among else "The nearest"
    return f"No test reaches this with {equal}. {nearest} was {left} against {right}, in {sighting.test}."
