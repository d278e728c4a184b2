from pitbridge.reports.slow_ways import MutantTime, where_the_time_went, why_most_were_slow

ONCE = "judged alone in a clean JVM: its pool failed"


def test_commonest_reason_is_given_only_where_most_mutants_were_slow():
    slow = [ONCE] * 5 + ["judged alone in a clean JVM: warm workers cannot run its tests"]

    assert why_most_were_slow([*slow, ""]) == f"6 of 7 mutants took a slower way than a warm worker. 5 were {ONCE}."
    assert why_most_were_slow(slow + [""] * 6) == ""


def test_slow_run_names_what_cost_most_and_a_quick_one_nothing():
    mutants = [MutantTime(30, "shop.Cart$Line", "a1 at Cart.java:7"), *[MutantTime(1, "shop.Tax", "other")] * 70]
    tests = {"shop.StressTest.stress(shop.StressTest)": 62.0, "shop.TaxTest.quick(shop.TaxTest)": 1.0}

    lines = where_the_time_went({"build": 5, "mutants": 50}, mutants, tests)

    assert [line.partition(" s. ")[0] for line in lines] == [
        "Costliest tests, of the workers' 100 s: StressTest.stress 62",
        "Costliest mutants, of the workers' 100 s: a1 at Cart.java:7 30",
        "Costliest mutated classes, of the workers' 100 s: shop.Tax 70 s; shop.Cart 30",
    ]
    assert where_the_time_went({"build": 5, "mutants": 10}, mutants, tests) == []
    assert where_the_time_went({"coverage": 200, "mutants": 50}, mutants, tests) == []
