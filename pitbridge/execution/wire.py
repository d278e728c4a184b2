"""The messages between pitbridge and a worker. Their other end is Channel.java."""

import io
import struct
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from pitbridge.export.build import Suite

ORIGINAL = -1
WHOLE_CLASS = ""
NUMBER = struct.Struct(">q")
_RESULT_NUMBERS = struct.Struct(">5q")
_LONGEST_SECONDS = 1e9


class Ending(StrEnum):
    FINISHED = "FINISHED"
    LOOPED = "LOOPED"
    HUNG = "HUNG"
    OUT_OF_MEMORY = "OUT_OF_MEMORY"
    NOT_VIABLE = "NOT_VIABLE"
    # These two are what pitbridge sees when no reply comes.
    CRASHED = "CRASHED"
    OVERDUE = "OVERDUE"


@dataclass(frozen=True)
class Limits:
    """In seconds. The defaults are no limits at all."""

    # A trial in which every thread has waited this long has hung.
    patience: float = _LONGEST_SECONDS
    hard: float | None = None
    # A trial loops once it has passed both the turns and the seconds of any of these.
    loops: tuple[tuple[int, float], ...] = ()


@dataclass(frozen=True)
class Trial:
    # Each is a class and a name.
    tests: Sequence[tuple[str, str]]
    limits: Limits
    mutant: int = ORIGINAL
    watches_all: bool = False
    # For a mutant without a switch in the woven class: the class's name, and the file to swap in.
    swap: tuple[str, str] = ("", "")
    # Outside the JUnit Platform, PIT runs a class's tests by name, and not in their framework's order.
    in_pits_order: bool = False


class Result(NamedTuple):
    test_class: str
    name: str
    # Empty if the test passed.
    failure: str
    is_set_up: int
    nanos: int
    set_up_nanos: int
    turns: int
    set_up_turns: int
    seen: bytes
    entered: bytes
    initialising: bytes


class Reply(NamedTuple):
    ending: Ending
    leaked_threads: int = 0
    results: Sequence[Result] = ()
    # The files that a whole class changed and the ports that it opened, where all mutants are watched.
    claims: Sequence[str] = ()


def encode_settings(suite: Suite, archives: Iterable[str], excluded_runners: Iterable[str]) -> bytes:
    lists = (suite.included_groups, suite.excluded_groups, excluded_runners, suite.included_methods)
    pairs = list(suite.system_properties.items())
    return _texts(archives) + NUMBER.pack(suite.uses_platform) + b"".join(map(_texts, lists)) + _pairs(pairs)


def encode_trial(trial: Trial) -> bytes:
    # What the original leaves set stays set, as it does in the build. A mutant's changes are undone.
    restores_defaults = trial.mutant != ORIGINAL
    limits = [_nanos(trial.limits.patience), len(trial.limits.loops)]
    for turns, seconds in trial.limits.loops:
        limits += [min(turns, 2**62), _nanos(seconds)]
    head = struct.pack(">4q", trial.mutant, trial.watches_all, restores_defaults, trial.in_pits_order)
    return head + b"".join(map(_text, trial.swap)) + b"".join(map(NUMBER.pack, limits)) + _pairs(trial.tests)


def read_reply(read: Callable[[int], bytes]) -> Reply:
    """`read` gives exactly as many bytes as it is asked for."""
    results = []
    while message := _chunk(read):
        part = io.BytesIO(message).read
        texts = _chunk(part).decode(), _chunk(part).decode(), _chunk(part).decode()
        numbers = _RESULT_NUMBERS.unpack(part(_RESULT_NUMBERS.size))
        results.append(Result._make((*texts, *numbers, _chunk(part), _chunk(part), _chunk(part))))
    ending = Ending(_chunk(read).decode())
    leaked_threads, claims = struct.unpack(">2q", read(2 * NUMBER.size))
    return Reply(ending, leaked_threads, results, [_chunk(read).decode() for _ in range(claims)])


def _chunk(read: Callable[[int], bytes]) -> bytes:
    return read(int.from_bytes(read(NUMBER.size)))


def _nanos(seconds: float) -> int:
    return int(min(seconds, _LONGEST_SECONDS) * 1e9)


def _text(text: str) -> bytes:
    encoded = text.encode()
    return NUMBER.pack(len(encoded)) + encoded


def _texts(texts: Iterable[str]) -> bytes:
    encoded = [_text(text) for text in texts]
    return NUMBER.pack(len(encoded)) + b"".join(encoded)


def _pairs(pairs: Sequence[tuple[str, str]]) -> bytes:
    return NUMBER.pack(len(pairs)) + b"".join(_text(first) + _text(second) for first, second in pairs)
