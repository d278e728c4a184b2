"""A kill that began in a clean state needs no control."""

import itertools

import pytest
from support.scripted import Group, Suite

from pitbridge.judging.self_contained import self_contained_parts
from pitbridge.model.code import ClassRecord, MethodRecord, ModuleCode
from pitbridge.model.trial import ORIGINAL
from pitbridge.model.verdict import Status


def is_self_contained(calls, marks=()):
    record = ClassRecord("shop.CartTest", "", False, [MethodRecord("adds", calls=calls)], [], marks=list(marks))
    return bool(self_contained_parts([ModuleCode([], [record])]))


@pytest.mark.parametrize(
    "call",
    [
        *("shop.CartTest", "java.lang.String#length", "java.util.Map$Entry#getKey", "java.lang.System#arraycopy"),
        *("java.io.StringReader#<init>", "java.io.FileNotFoundException#<init>", "org.junit.jupiter.api.Assertions"),
    ],
)
def test_values_collections_and_assertions_keep_no_state(call):
    assert is_self_contained([call])


@pytest.mark.parametrize(
    "call",
    [
        *("org.mockito.Mockito", "native", "java.io.FileReader#<init>", "java.nio.file.Files#readString"),
        *("java.lang.Math#random", "java.util.Random#nextInt", "java.lang.System#nanoTime", "java.lang.Thread#start"),
        *("java.lang.reflect.Field#set", "java.lang.Class#forName", "java.util.List#parallelStream", "javax.sql.X"),
        *("java.util.concurrent.locks.Lock#lock", "java.util.logging.Logger#setLevel", "java.util.prefs.Preferences#x"),
    ],
)
def test_libraries_files_threads_and_chance_may(call):
    assert not is_self_contained(["java.lang.String#length", call])


def test_extension_of_a_library_and_code_of_an_earlier_export_may_too():
    assert not is_self_contained([], ["org.junit.jupiter.api.extension.ExtendWith", "org.mockito.MockitoExtension"])
    assert not is_self_contained(None)


def checks(jvm):
    assert jvm.value(6, 5) == 6


@pytest.mark.parametrize(("self_contained", "controls"), [(False, 20), (True, 3)])
def test_self_contained_killer_gets_ever_fewer_controls(self_contained, controls):
    suite = Suite(Group("CartTest", [checks]), self_contained=self_contained)

    assert {suite.verdict().status for _ in range(20)} == {Status.KILLED}
    assert sum(trial.mutant == ORIGINAL for _, trial in suite.log) == controls


def test_kills_without_a_control_are_revoked_once_one_fails():
    passes = itertools.chain([True, False, True], itertools.repeat(False))

    def decays(jvm):
        for mutant in range(3):
            jvm.value(6, 5, mutant)
        assert next(passes)

    suite = Suite(Group("CartTest", [decays]), self_contained=True)

    statuses = [suite.verdict(mutant).status for mutant in (0, 1, 1, 2)]

    assert statuses == [Status.KILLED] * 3 + [Status.STARTED]
    assert 1 in suite.judge.health.take_revoked()
