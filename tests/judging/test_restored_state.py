"""Static state is set back from snapshots, so that only the tests which a mutant affects need to run."""

from support.scripted import Group, Suite

from pitbridge.model.verdict import Status

SLOW = 0.1


def parses(name, check=lambda jvm: None):
    """Leaves its own input in a shared parser."""

    def test(jvm):
        check(jvm)
        jvm.write(name)

    test.__name__ = name
    return test


def test_tests_before_and_between_the_infected_ones_do_not_run_on_the_mutant():
    def meets(jvm):
        jvm.value(6, 5)

    suite = Suite(Group("ATest", [parses("a"), parses("b", meets), parses("c"), parses("d", meets)]), seconds=SLOW)

    assert (suite.verdict().status, sorted(suite.run_on())) == (Status.SURVIVED, ["b", "d"])
    assert (suite.new_loaders, suite.new_jvms) == (0, 0)


def test_parser_that_a_killed_mutant_leaves_broken_costs_neither_a_worker_nor_a_false_kill():
    def parses_twice(jvm):
        jvm.value(6, 5, mutant=1)
        assert jvm.read() is None
        jvm.write("busy")
        assert jvm.value(6, 5) == 6
        jvm.write(None)

    suite = Suite(Group("ATest", [parses_twice]))
    worker = suite.worker

    assert [suite.verdict(mutant).status for mutant in (0, 1)] == [Status.KILLED, Status.SURVIVED]
    assert (worker.is_alive, suite.new_jvms, suite.new_loaders) == (True, 0, 0)


def test_trace_is_followed_only_until_a_test_overwrites_it():
    def leaves_a_trace(jvm):
        jvm.write(jvm.value("first", "other"))

    suite = Suite(Group("ATest", [leaves_a_trace, *(parses(f"t{n}") for n in range(20))]), seconds=SLOW)

    assert suite.verdict().status == Status.SURVIVED
    assert "t0" in suite.run_on()
    assert "t9" not in suite.run_on()


def test_earlier_test_that_writes_only_on_the_mutant_prevents_a_false_kill():
    def sets(jvm):
        jvm.write(6)

    def sets_again(jvm):
        jvm.write(jvm.value(6, 5))

    def compares(jvm):
        assert jvm.read() == jvm.value(6, 5)
        jvm.write("done")

    suite = Suite(Group("ATest", [sets]), Group("BTest", [sets_again]), Group("SubjectTest", [compares]), seconds=SLOW)

    assert suite.verdict().status == Status.SURVIVED


def test_defaults_that_an_earlier_class_left_are_restored_too():
    def sets_locale(jvm):
        jvm.set_default("de")

    def formats(jvm):
        assert (jvm.library["default"], jvm.value(6, 5)) == ("de", 6)
        jvm.write("formatted")

    suite = Suite(Group("ATest", [sets_locale]), Group("BTest", [formats]), seconds=SLOW)

    assert (suite.verdict().status, suite.new_jvms, suite.new_loaders) == (Status.KILLED, 0, 0)


def test_test_that_fails_from_snapshots_gets_a_new_class_loader():
    def registers(jvm):
        jvm.value(6, 5)
        jvm.read(2, initialiser=lambda jvm: jvm.write("registered"))
        assert jvm.read() == "registered"

    suite = Suite(Group("ATest", [registers]))

    assert (suite.verdict().status, suite.new_jvms) == (Status.SURVIVED, 0)
    assert suite.new_loaders
