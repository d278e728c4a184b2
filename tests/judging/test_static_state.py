"""Effects that live as long as the JVM."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.scripted import MUTANTS, Group, Suite

from pitbridge.model.coverage import Sharing
from pitbridge.model.trial import Loader
from pitbridge.model.verdict import DETECTED, Status, Verdict


def limit(jvm):
    return jvm.read(initialiser=lambda jvm: jvm.value(6, 5))


def cached(jvm):
    if jvm.read() is None:
        jvm.write(jvm.value(6, 5))
    return jvm.read()


def test_helper_of_an_initialiser_meets_every_test_that_reads_the_result():
    def checks(jvm):
        assert limit(jvm) == 6

    def is_unrelated(jvm):
        pass

    suite = Suite(Group("ATest", [limit]), Group("BTest", [is_unrelated]), Group("CTest", [checks]))

    assert suite.verdict().killing_test == "CTest.checks"
    assert suite.clean_runs == []
    assert "is_unrelated" not in suite.screened_on()


def test_mutant_is_on_when_a_cache_is_filled():
    def checks(jvm):
        assert cached(jvm) == 6

    suite = Suite(Group("ATest", [cached]), Group("BTest", [checks]))

    assert (suite.verdict().killing_test, suite.clean_runs) == ("BTest.checks", [])


@pytest.mark.parametrize("seconds", [0.001, 30])
def test_cache_that_a_later_test_overwrites_kills_nothing_after_that(seconds):
    def overwrites(jvm):
        jvm.write(7)

    def checks(jvm):
        assert cached(jvm) > 5

    classes = Group("ATest", [cached]), Group("BTest", [overwrites], seconds=seconds), Group("CTest", [checks])

    assert Suite(*classes).verdict().status == Status.SURVIVED


@pytest.mark.parametrize("earlier", [[Group("ATest", [cached])], []])
def test_cache_that_the_original_filled_gives_no_false_kill(earlier):
    def compares(jvm):
        assert cached(jvm) == jvm.value(6, 5)

    assert Suite(*earlier, Group("BTest", [compares])).verdict().status == Status.SURVIVED


def test_state_that_only_the_mutant_leaves_meets_the_later_tests():
    def forgets_to_clear(jvm):
        jvm.write(jvm.value(None, "busy"))

    def expects_idle(jvm):
        assert jvm.read() is None

    assert Suite(Group("ATest", [forgets_to_clear]), Group("BTest", [expects_idle])).verdict().status == Status.KILLED
    assert Suite(Group("BTest", [expects_idle]), Group("CTest", [forgets_to_clear])).verdict().status == Status.SURVIVED


def test_state_that_one_mutant_left_does_not_kill_the_next():
    def expects_idle(jvm):
        jvm.value(6, 5, mutant=1)
        assert jvm.read() is None

    def forgets_to_clear(jvm):
        jvm.write(jvm.value(None, "busy"))

    suite = Suite(Group("ATest", [expects_idle, forgets_to_clear]))

    assert [suite.verdict(mutant).status for mutant in (0, 1)] == [Status.SURVIVED, Status.SURVIVED]


def test_reset_that_the_build_does_not_need_kills_nothing():
    def registers(jvm):
        if jvm.value(True, False):
            jvm.write(None)
        assert jvm.read() is None
        jvm.write("registered")

    suite = Suite(Group("ATest", [registers]))

    assert (suite.verdict().status, suite.build_detects()) == (Status.SURVIVED, False)


def test_cache_that_is_filled_in_another_jvm_kills_nothing():
    def checks_if_filled(jvm):
        assert jvm.read() in (None, 6)

    suite = Suite(Group("ATest", [cached]), Group("BTest", [checks_if_filled]), forks=True)

    assert (suite.verdict().status, suite.build_detects()) == (Status.SURVIVED, False)


def test_state_that_only_a_later_test_of_the_class_clears_kills_nothing():
    def starts(jvm):
        found = jvm.read()
        jvm.write(jvm.value("busy", "very busy"))
        assert found is None

    def stops(jvm):
        jvm.write(None)

    suite = Suite(Group("ATest", [starts, stops]))

    assert (suite.verdict().status, suite.build_detects()) == (Status.SURVIVED, False)


def test_changed_system_property_meets_every_later_test():
    def publishes(jvm):
        jvm.set_default(jvm.value("on", "off"))

    def checks(jvm):
        assert jvm.defaults["locale"] == "on"

    assert Suite(Group("ATest", [publishes]), Group("BTest", [checks])).verdict().killing_test == "BTest.checks"


@pytest.mark.parametrize("is_made_up_for", [False, True])
def test_killer_in_a_context_runs_after_the_test_that_sets_its_static_fields(is_made_up_for):
    def sets_rate(jvm):
        jvm.write(jvm.value(6, 5 if is_made_up_for else 7))

    def checks(jvm):
        assert jvm.value(6, 5) == jvm.read()

    suite = Suite(Group("ATest", [sets_rate]), Group("BTest", [checks], Sharing.CONTEXT))
    earlier = Verdict(Status.KILLED, killing_test="BTest.checks")

    assert isinstance(suite.screened(0, earlier), Verdict) == suite.build_detects() != is_made_up_for
    assert suite.screened_on(0)[:3] == ["checks", "sets_rate", "checks"]


def setting(mode):
    def sets_mode(jvm):
        jvm.write(mode)

    return Group(f"{mode}Test", [sets_mode])


def test_class_loader_that_checked_one_kill_serves_the_next_of_that_state():
    def checks(jvm):
        jvm.read()
        assert [jvm.value(6, 5, mutant) for mutant in range(3)] == [6] * 3

    suite = Suite(setting("Strict"), Group("ATest", [checks]), setting("Lax"))

    assert suite.statuses(0, 1, 2) == [Status.KILLED] * 3
    loaders = [trial.loader for trial in suite.trials if trial.loader != Loader.SAME and trial.mutant >= 0]
    assert loaders == [Loader.SECOND_RENEWED, Loader.SECOND, Loader.SECOND]


def test_class_loader_that_checked_one_kill_confirms_none_of_another_state():
    def checks(jvm):
        jvm.read()
        assert jvm.value(6, 5, 0) == 6

    def checks_unless_lax(jvm):
        assert (jvm.read(), jvm.value(6, 5, 1)) in [("Lax", 5), (jvm.read(), 6)]

    classes = Group("ATest", [checks]), Group("BTest", [checks_unless_lax])
    suite = Suite(setting("Strict"), classes[0], setting("Lax"), classes[1], setting("Other"))

    assert suite.statuses(0, 1) == [Status.KILLED, Status.SURVIVED]
    assert [suite.build_detects(mutant) for mutant in (0, 1)] == [True, False]
    assert Loader.SECOND in [trial.loader for trial in suite.trials if trial.mutant == 1]


def test_value_that_a_library_keeps_is_judged_by_every_test():
    def starts_context(jvm):
        if "bean" not in jvm.library:
            jvm.library["bean"] = jvm.value(6, 5)

    def does_nothing(jvm):
        pass

    def checks(jvm):
        assert jvm.library["bean"] == 6

    classes = [
        Group(name, [test], Sharing.CONTEXT, starts_context) for name, test in (("A", does_nothing), ("B", checks))
    ]

    verdict = Suite(*classes).verdict()

    assert (verdict.killing_test, verdict.note) == ("B.checks", "judged alone in a clean JVM: its pool failed")


def store(jvm, holder, mutant):
    jvm.write(jvm.value(1, 2, mutant), holder)
    return 0


def count(jvm, holder, mutant):
    jvm.write((jvm.read(holder) or 0) + jvm.value(1, 2, mutant), holder)
    return 0


def fill_once(jvm, holder, mutant):
    if jvm.read(holder) is None:
        store(jvm, holder, mutant)
    return 0


def clear(jvm, holder, mutant):
    if jvm.value(True, False, mutant):
        jvm.write(None, holder)
    return 0


STEPS = [
    *(store, count, fill_once, clear),
    lambda jvm, holder, mutant: jvm.read(holder) or 0,
    lambda jvm, holder, mutant: (jvm.read(holder) or 0) - jvm.value(1, 2, mutant),
    lambda jvm, holder, mutant: jvm.value(jvm.read(holder) or 0, 1, mutant),
    lambda jvm, holder, mutant: jvm.read(holder + 2, lambda jvm: jvm.value(1, 2, holder)),
]
steps = st.tuples(st.sampled_from(STEPS), st.integers(1, 2), st.integers(0, MUTANTS - 1))


@given(
    st.lists(st.lists(st.lists(steps, min_size=1, max_size=2), min_size=1, max_size=3), min_size=1, max_size=3),
    # The screen has no time for the slower ones.
    st.sampled_from([0.001, 0.03, 3]),
    st.booleans(),
)
def test_verdict_is_the_builds_however_tests_share_static_state(script, seconds, forks):
    expected = {}

    def scripted(name, own_steps):
        def test(jvm):
            values = [step(jvm, holder, mutant) for step, holder, mutant in own_steps]
            assert expected.setdefault(name, values) == values

        test.__name__ = name
        return test

    suite = Suite(
        *(
            Group(f"C{c}", [scripted(f"t{c}{t}", each) for t, each in enumerate(tests)])
            for c, tests in enumerate(script)
        ),
        seconds=seconds,
        forks=forks,
    )

    covered = [each for each in range(MUTANTS) if len(suite.coverage.of(each))]
    found = [(status in DETECTED, status == Status.STARTED) for status in suite.statuses()]

    assert found == [(suite.build_detects(mutant), False) for mutant in covered]


def test_failure_that_only_a_second_class_loader_causes_kills_nothing():
    def configures(jvm):
        uses_context_loader = jvm.read(initialiser=lambda jvm: jvm.value(True, False))
        assert uses_context_loader or jvm.trial.loader == Loader.SAME, "caused by java.lang.ClassCastException"

    suite = Suite(Group("ConfigTest", [configures]))

    assert suite.verdict().status == Status.SURVIVED
    assert suite.new_loaders


@pytest.mark.parametrize(
    ("where", "is_doubted"),
    [
        ("A and B are in unnamed module of loader ProjectLoader @1", False),
        ("A is in unnamed module of loader ProjectLoader @1; B is in module java.base of loader 'bootstrap'", False),
        ("A is in unnamed module of loader 'app'; B is in unnamed module of loader ProjectLoader @1", True),
    ],
)
def test_failed_cast_in_a_new_class_loader_is_doubted_only_across_two_loaders_of_the_project(where, is_doubted):
    def converts(jvm):
        is_right = jvm.read(initialiser=lambda jvm: jvm.value(True, False))
        assert is_right, f"java.lang.ClassCastException: class A cannot be cast to class B ({where})"

    suite = Suite(Group("ConfigTest", [converts]))

    assert (suite.verdict().status, bool(suite.clean_runs)) == (Status.KILLED, is_doubted)


def test_quick_killer_does_not_wait_for_a_long_run_of_earlier_readers():
    def checks(jvm):
        assert limit(jvm) == 6

    readers = [Group(f"A{number}Test", [limit]) for number in range(60)]
    suite = Suite(*readers, Group("SubjectTest", [checks]), seconds=0.1)

    assert suite.verdict().killing_test == "SubjectTest.checks"
    assert suite.clean_runs == []


def test_default_that_a_later_class_leaves_gives_no_false_kill():
    def formats(jvm):
        assert not jvm.value(False, True) or "locale" not in jvm.defaults

    def travels(jvm):
        jvm.set_default("Tokyo")

    assert Suite(Group("ATest", [formats]), Group("BTest", [travels])).verdict().status == Status.SURVIVED


def test_setting_that_a_later_class_leaves_gives_no_false_kill():
    def is_lenient(jvm):
        assert not jvm.value(False, True) & (jvm.read() == "strict")

    def makes_strict(jvm):
        jvm.write("strict")

    assert Suite(Group("ATest", [is_lenient]), Group("BTest", [makes_strict])).verdict().status == Status.SURVIVED


def test_default_that_an_earlier_class_leaves_is_there_in_any_worker():
    def sets_locale(jvm):
        jvm.set_default("de")

    def formats(jvm):
        assert (jvm.defaults["locale"], jvm.value(6, 5)) == ("de", 6)

    suite = Suite(Group("ATest", [sets_locale]), Group("BTest", [formats]))
    suite.worker.is_alive = False

    assert (suite.verdict().status, suite.clean_runs, suite.new_loaders) == (Status.KILLED, [], 0)


def test_static_field_that_a_killed_mutant_spoils_costs_neither_a_worker_nor_a_false_kill():
    def parses(jvm):
        jvm.value(6, 5, mutant=1)
        assert jvm.read() is None
        jvm.write("busy")
        assert jvm.value(6, 5) == 6
        jvm.write(None)

    suite = Suite(Group("ATest", [parses]))
    worker = suite.worker

    assert (suite.verdict(0).status, suite.clean_runs) == (Status.KILLED, [])
    assert (suite.verdict(1).status, worker.is_alive) == (Status.SURVIVED, True)


def test_classes_in_jvms_of_their_own_share_no_static_field():
    def leaks(jvm):
        jvm.write(jvm.value(None, "busy"))

    def expects_idle(jvm):
        assert jvm.read() is None

    suite = Suite(Group("ATest", [leaks]), Group("BTest", [expects_idle]), forks=True)

    assert suite.verdict().status == Status.SURVIVED


@pytest.mark.parametrize("is_cached", [False, True])
def test_mutants_begin_in_a_new_loader_only_where_a_warm_one_hides_their_effect(is_cached):
    def values(jvm):
        return [jvm.value(6, 5, mutant) for mutant in range(10)]

    def sets_mode(jvm):
        jvm.write(values(jvm), holder=2)

    def checks(jvm):
        jvm.read(holder=2)
        assert (jvm.read(initialiser=values) if is_cached else values(jvm)) == [6] * 10

    suite = Suite(Group("ATest", [sets_mode]), Group("BTest", [checks]), methods=["Cart.total"] * 10)

    assert suite.statuses(*range(10)) == [Status.KILLED] * 10
    first_trial = next(each for each in suite.trials if each.mutant == 9)
    assert (first_trial.loader == Loader.THROWAWAY) == is_cached
