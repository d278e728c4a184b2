from pitbridge.reports.slow_ways import why_most_were_slow

ONCE = "run in a new JVM: its code runs only once in a JVM"


def test_commonest_reason_is_given_only_where_most_mutants_were_slow():
    slow = [ONCE] * 5 + ["run in a new JVM: it has no switch"]

    assert why_most_were_slow([*slow, ""]) == f"6 of 7 mutants took a slower way than a warm worker. 5 were {ONCE}."
    assert why_most_were_slow(slow + [""] * 6) == ""
