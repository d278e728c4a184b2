"""Finds what a test could check to tell a mutant from the original, and how plain each such check is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pitbridge.model.observation import CALLED, Observation, View

THROWS, MESSAGE, COMPLETES = "throws", "message", "completes"
_GETTER = re.compile(r"(get|is|has)[A-Z]\w*|size|length|get|")


class Check(NamedTuple):
    # The path of a view, which is empty for the focus's own value.
    path: str
    # Besides those of a view, its kind can be THROWS, MESSAGE or COMPLETES, with the exception's class and message.
    expected: View

    @property
    def variable(self) -> str:
        """Empty unless the path starts at one."""
        return re.split(rf"[.\[{CALLED}]", self.path)[0]

    def holds_in(self, observation: Observation) -> bool:
        kind = self.expected.kind
        if not observation.has_arrived or (kind in (THROWS, MESSAGE)) != bool(observation.thrown):
            return False
        if kind in (THROWS, MESSAGE):
            return self.expected.type in observation.thrown and (
                kind == THROWS or observation.message == self.expected.text
            )
        if kind == COMPLETES:
            return True
        seen = observation.views.get(self.path)
        return seen is not None and (
            seen.kind not in ("null", "failure") if kind == "object" else seen == self.expected
        )

    def fails_in(self, observation: Observation) -> bool:
        """A view may be missing only because there were too many. Then nothing is known."""
        if self.path in observation.views or not observation.views or CALLED in self.path:
            return not self.holds_in(observation)
        holders = (view for path, view in observation.views.items() if self.path.startswith((f"{path}.", f"{path}[")))
        return any(each.kind in ("null", "failure") for each in holders)

    def cost(self, method: str) -> float:
        """The lower, the more it reads like a check that a person would write for a change in this method."""
        names = re.findall(r"\.(\w+)", self.path)
        by_kind = {
            "object": 5,
            COMPLETES: 6.5,
            MESSAGE: 3,
            "same": -0.5,
            "calls": 1,
            "null": 0.5,
            "double": 1,
            "float": 1,
        }
        return (
            by_kind.get(self.expected.kind, 0)
            + len(names)
            + sum(3 for name in names if name != method and not _GETTER.fullmatch(name))
            + (self.expected.text in ("0", "false", "") and self.expected.kind != THROWS) * 0.2
            - 1.5 * (method in names[-1:])
            + (len(self.path) + len(self.expected.text) + sum(len(each.text) + 4 for each in self.expected.items)) / 30
        )


def checks_of(original: Observation) -> Iterator[Check]:
    """All that hold."""
    if original.thrown and not original.is_accident:
        named = next(each for each in original.thrown if each)
        yield Check("", View(THROWS, type=named))
        if original.message:
            yield Check("", View(MESSAGE, original.message, named))
    elif original.has_arrived and not original.thrown:
        yield Check("", View(COMPLETES))
        for path, view in original.views.items():
            check = Check(path, view)
            # A variable is null if its declaration was left out.
            if view.kind != "failure" and not (view.kind == "null" and path == check.variable != ""):
                yield check
