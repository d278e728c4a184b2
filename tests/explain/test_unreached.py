"""What is said of code that no test reaches must hold whichever unprobed instruction stopped the tests."""

import pytest

from pitbridge.explain.reasons.site import Site
from pitbridge.explain.reasons.unreached import barriers, behind_barriers
from pitbridge.model.listing import Instruction, Method

OPCODES = {"add": 96, "if": 153, "goto": 167, "call": 184, "store": 58, "return": 177}


def reason(steps, is_reached, handlers=()):
    """Each step has a line of its own, from 0. The mutant is the last but one."""
    split = (step.split() for step in steps)
    code = [Instruction(at, OPCODES[name], at, list(map(int, targets))) for at, (name, *targets) in enumerate(split)]
    method, position = Method("f", "()V", code, list(handlers)), len(code) - 2
    site = Site({"class": "A", "method": "f"}, method, position, None)
    return behind_barriers(site, barriers(method, position, is_reached), lambda _: None)[0]


@pytest.mark.parametrize(
    ("steps", "is_reached", "words"),
    [
        (["if 2", "add", "return"], {0: True}, "Tests reach line 0, but none with"),
        (["if 3", "call", "add", "return"], {0: True}, "but none gets from there to here"),
        (["if 4", "call", "call", "add", "return"], {0: True, 1: False}, "but none with"),
        (["add", "call", "add", "return"], {0: True}, "an exception is thrown"),
        (["add", "if 3", "add", "return"], {0: True}, "line 0, but none gets from there to here"),
        (["call", "add", "return"], {}, "Tests enter A.f, but in each an exception is thrown"),
    ],
)
def test_only_what_the_probes_show_is_claimed(steps, is_reached, words):
    assert words in reason(steps, is_reached)


def test_code_after_a_catch_clause_is_not_said_to_need_the_exception():
    after = reason(["if 6", "call", "call", "goto 5", "store", "add", "return"], {0: True}, [(4, "a/Oops")])
    inside = reason(["call", "goto 4", "store", "add", "return"], {}, [(2, "a/Oops")])

    assert "Oops" not in after
    assert "throws Oops" in inside
