"""Where an effect ends with its test, one warm worker is enough."""

from support.scripted import Group, Suite

from pitbridge.model.verdict import Source, Status


def checks(jvm):
    assert jvm.value(6, 5) == 6


def ignores(jvm):
    jvm.value(6, 5)


def is_not_infected(jvm):
    assert jvm.value(6, 6) == 6


def test_failing_test_kills_without_isolation():
    suite = Suite(Group("CartTest", [ignores, checks]))

    verdict = suite.verdict()

    assert (verdict.status, verdict.killing_test, verdict.note) == (Status.KILLED, "CartTest.checks", "")
    assert (suite.new_jvms, suite.new_loaders) == (0, 0)


def test_survivor_meets_only_the_tests_that_it_infects():
    suite = Suite(Group("CartTest", [ignores, is_not_infected]))

    assert (suite.verdict().status, suite.run_on()) == (Status.SURVIVED, ["ignores"])


def test_mutant_that_changes_no_value_is_proved_without_a_run():
    suite = Suite(Group("CartTest", [is_not_infected]))

    verdict = suite.verdict()

    assert (verdict.status, verdict.source, suite.run_on()) == (Status.SURVIVED, Source.PROVED, [])


def test_test_whose_values_vary_proves_nothing():
    def draws(jvm):
        jvm.machine["runs"] = runs = jvm.machine.get("runs", 0) + 1
        assert jvm.value(runs, 1) == runs

    assert Suite(Group("CartTest", [draws])).verdict().status == Status.KILLED


def test_killer_of_a_neighbour_is_tried_first():
    def ignores_both(jvm):
        jvm.value(6, 5), jvm.value(6, 5, mutant=1)

    def checks_both(jvm):
        assert jvm.value(6, 5) == jvm.value(6, 5, mutant=1) == 6

    suite = Suite(Group("CartTest", [ignores_both, checks_both]))
    suite.verdict(0)

    assert (suite.verdict(1).status, suite.run_on(1)) == (Status.KILLED, ["checks_both"])


def test_survivor_without_a_switch_is_settled_in_a_new_jvm():
    suite = Suite(Group("CartTest", [ignores]), unwoven={0})

    assert (suite.verdict().status, suite.new_jvms) == (Status.SURVIVED, 1)


def test_test_that_fails_without_any_mutant_kills_nothing_when_its_class_runs():
    def always_fails(jvm):
        raise AssertionError

    suite = Suite(Group("CartTest", [ignores, always_fails], before=ignores))

    assert suite.verdict().status == Status.SURVIVED
    assert "CartTest" in suite.run_on()
