import pytest

from pitbridge.build_tools.test_runs import ReportedTest
from pitbridge.executors.test_lists import differences

JUPITER = "[engine:junit-jupiter]/[class:a.CartTest]"
ADDS, TOTALS = f"{JUPITER}/[method:adds()]", f"{JUPITER}/[nested-class:Full]/[method:totals()]"


def cart(name, **more):
    return ReportedTest("a.CartTest", name, **more)


def compared(ours, reported, test_class="a.CartTest"):
    return list(differences([(test_class, name) for name in ours], reported, {"a.CartTest", "a.AllTests"}))


@pytest.mark.parametrize(
    ("ours", "reported"),
    [
        ([ADDS, TOTALS], [cart("adds"), ReportedTest("a.CartTest$Full", "totals()")]),
        ([ADDS], [ReportedTest("The cart", "Adds an item", report="a.CartTest")]),
        ([ADDS], [cart("adds"), cart("disabled", was_skipped=True)]),
        ([ADDS], [cart("adds", was_skipped=True)]),
        (["adds"], [cart("adds[1](1)"), cart("adds[2](2)")]),
        (["adds[0](a.CartTest)", "adds[1](a.CartTest)"], [cart("adds[0]"), cart("adds[1]")]),
    ],
    ids=["nested", "display-names", "disabled", "assumption", "testng-rows", "junit4-cases"],
)
def test_same_tests_under_other_names_are_no_difference(ours, reported):
    assert compared(ours, reported) == []


def test_member_of_a_suite_counts_for_its_own_class():
    assert compared(["adds(a.CartTest)"], [cart("adds"), cart("adds")], test_class="a.AllTests") == []


@pytest.mark.parametrize(
    ("ours", "reported", "difference"),
    [
        ([], [cart("adds")], "0 tests here, 1 in the build"),
        ([ADDS, TOTALS], [cart("adds")], "2 tests here, 1 in the build"),
        (["adds[0](a.CartTest)"], [cart("adds[0]"), cart("adds[1]")], "1 test here, 2 in the build"),
        ([ADDS], [cart("totals()")], "adds runs only here, and totals only in the build"),
    ],
)
def test_lost_added_and_swapped_tests_are_named(ours, reported, difference):
    assert compared(ours, reported) == [f"a.CartTest: {difference}"]
