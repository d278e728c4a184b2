"""The messages between pitbridge and a worker. Their other end is Channel.java."""

import re
import struct
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from pitbridge.jvms.code_map import CodeMap
from pitbridge.model.bitsets import packed
from pitbridge.model.build import Suite
from pitbridge.model.coverage import Sharing
from pitbridge.model.trial import LONG_TEST_SECONDS, NO_LIMIT_SECONDS, Ending, Reply, Result, Trial, TurnLimit
from pitbridge.runtime.secrets import Mask

# JUnit 4 puts the arguments of a case into its name. The Platform escapes those brackets.
_CASE = re.compile(r"(?<=\w)(\[.*]|%5B.*%5D)")
NUMBER = struct.Struct(">q")
_PAIR = struct.Struct(">2q")
_RESULT_NUMBERS = struct.Struct(">4q")


class Message(IntEnum):
    """The kinds that a worker sends."""

    RESULT = 0
    # It asks whether it may change this file.
    QUESTION = 1
    END = 2
    LONG_TEST = 3
    CLASS_BEGINS = 4


@dataclass(frozen=True)
class WorkerSettings:
    """What a worker is told once. Its other end is TestSettings.java."""

    suite: Suite
    excluded_runners: Sequence[str]
    project: str
    archives: Sequence[str] = ()
    code: CodeMap = CodeMap()  # noqa: RUF009
    # For a JVM that a test starts: how it loads the agent, and the file to which it reports.
    agent_arguments: Sequence[str] = ()
    child_report: str = ""
    is_clean: bool = False

    def encoded(self) -> bytes:
        suite, code = self.suite, self.code
        filters = (suite.included_groups, suite.excluded_groups, self.excluded_runners, suite.included_methods)
        gradle = suite.gradle
        names = (gradle.included_names, gradle.excluded_names, gradle.included_engines, gradle.excluded_engines)
        return b"".join(
            [
                NUMBER.pack(self.is_clean),
                _texts(self.archives),
                _texts(entry for entry in suite.class_path if entry in code.folders),
                *(_texts(code.classes), _bytes(code.initialisers), _bytes(code.methods)),
                *(_text(self.project), _texts(self.agent_arguments), _text(self.child_report)),
                _texts(suite.frameworks),
                *map(_texts, (*filters, suite.suite_files, suite.listeners)),
                *(_pairs(suite.system_properties), _text(suite.surefire.name), _pairs(suite.surefire.properties)),
                *map(_texts, (*names, gradle.jars)),
            ]
        )


def encode_trial(trial: Trial, swap: tuple[str, str] = ("", "")) -> bytes:
    """`swap` is a class's name and the file to put in its place, for a mutant that has no switch."""
    limits = trial.limits
    return b"".join(
        [
            NUMBER.pack(trial.mutant) + _text(trial.loader),
            struct.pack(">4q", trial.watches_all, trial.stops_at_failure, trial.may_call_directly, trial.ends_session),
            NUMBER.pack(trial.collects_garbage) + NUMBER.pack(trial.closes_contexts),
            NUMBER.pack(False) if trial.defaults is None else NUMBER.pack(True) + _pairs(trial.defaults),
            _bytes(packed(trial.holders)),
            *map(_text, swap),
            *(NUMBER.pack(_nanos(each)) for each in (limits.waiting, limits.patience, LONG_TEST_SECONDS)),
            *map(_turn_limits, (limits.one_loop, limits.all_turns)),
            _texts(trial.skipped),
            NUMBER.pack(len(trial.parts)),
            *(_text(test_class) + _texts(names) for test_class, names in trial.parts),
        ]
    )


def read_messages(read: Callable[[int], bytes]) -> Iterator[tuple[int, bytes]]:
    """Those before a trial's end. `read` gives exactly as many bytes as it is asked for."""
    while (kind := _number(read)) != Message.END:
        yield kind, read(_number(read))


def read_end(read: Callable[[int], bytes], mask: Mask) -> Reply:
    ending, leaked_threads, left_busy_thread = Ending(read(_number(read)).decode()), _number(read), bool(_number(read))
    digests = _state_digests(read(_number(read)), mask)
    uses = [read(_number(read)).decode() for _ in range(_number(read))]
    return Reply(ending, (), leaked_threads, left_busy_thread, digests, uses)


def _state_digests(pairs: bytes, mask: Mask) -> dict[int, int]:
    return {holder: mask.digest(digest) for holder, digest in _PAIR.iter_unpack(pairs)}


def _with_masked_case(name: str, mask: Mask) -> str:
    return _CASE.sub(lambda found: mask(found[0]), name) if mask(name) != name else name


def read_result(message: bytes, mask: Mask) -> Result:
    """A test whose name is masked cannot be asked for, and is run with its group, as one whose name varies."""
    nanos, set_up_nanos, turns, set_up_turns = _RESULT_NUMBERS.unpack_from(message)
    chunks, start = [], _RESULT_NUMBERS.size
    while start < len(message):
        end = start + NUMBER.size + NUMBER.unpack_from(message, start)[0]
        chunks.append(message[start + NUMBER.size : end])
        start = end
    test_class, name, group, sharing, failure, hits, entered, initialising, initialised, reads = chunks[:10]
    writes, pairs, files, *defaults = chunks[10:]
    return Result(
        test_class.decode(),
        _with_masked_case(name.decode(), mask),
        _with_masked_case(group.decode(), mask),
        Sharing(sharing.decode()) if sharing else None,
        mask(failure.decode()),
        nanos / 1e9,
        turns,
        set_up_nanos / 1e9,
        set_up_turns,
        hits,
        entered,
        initialising,
        initialised,
        reads,
        _state_digests(writes, mask),
        list(_PAIR.iter_unpack(pairs)),
        {name.decode(): value.decode() for name, value in zip(defaults[::2], defaults[1::2], strict=True)},
        files.decode().split("\0") if files else (),
    )


def _number(read: Callable[[int], bytes]) -> int:
    return int.from_bytes(read(NUMBER.size), signed=True)


def _nanos(seconds: float) -> int:
    return int(min(seconds, NO_LIMIT_SECONDS) * 1e9)


def _turn_limits(limits: Sequence[TurnLimit]) -> bytes:
    return NUMBER.pack(len(limits)) + b"".join(_PAIR.pack(min(turns, 2**62), _nanos(time)) for turns, time in limits)


def _bytes(data: bytes) -> bytes:
    return NUMBER.pack(len(data)) + data


def _text(text: str) -> bytes:
    return _bytes(text.encode())


def _pairs(pairs: Mapping[str, str]) -> bytes:
    return NUMBER.pack(len(pairs)) + b"".join(_text(name) + _text(value) for name, value in pairs.items())


def _texts(texts: Iterable[str]) -> bytes:
    encoded = [_text(text) for text in texts]
    return NUMBER.pack(len(encoded)) + b"".join(encoded)
