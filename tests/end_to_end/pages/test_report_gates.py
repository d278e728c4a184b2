"""The HTML report leads from each figure of a gate or a baseline to its mutants."""

from playwright.sync_api import expect
from support import example_reports as examples
from support.example_reports import pull_request
from support.pages import card, go_to, listed_keys


def test_the_gate_spells_out_its_sum_and_lists_what_it_counts(opened, tmp_path):
    page = opened(pull_request(tmp_path))
    expect(page.locator("#gates")).to_contain_text("4 found: 2 survived + 1 not covered + 1 in old code")

    page.get_by_role("link", name="Counted by the gate (4)").click()

    expect(page.get_by_label("List")).to_have_value("gate")
    assert listed_keys(page) == [examples.SURVIVED, examples.PROVED, examples.UNCOVERED, examples.LOST]
    expect(card(page, examples.PROVED).locator(".badge")).to_have_text("Survived (reused)")


def test_new_and_fixed_survivors_are_listed_marked_and_filtered(opened, tmp_path):
    page = opened(pull_request(tmp_path))
    expect(page.locator("#baseline h2")).to_have_text(["New survivors (1)", "Fixed survivors (1)"])
    expect(page.locator("#baseline .tag")).to_have_text(["New survivor", "Fixed"])

    go_to(page, "mutants")
    for name, key in [("new", examples.SURVIVED), ("fixed", examples.KILLED)]:
        page.get_by_label("List").select_option(name)
        assert listed_keys(page) == [key]

    go_to(page, f"mutant/{examples.SURVIVED}")
    expect(page.locator("#view .tag")).to_have_text(["New survivor", "Fixed"])


def test_an_accepted_mutant_that_is_not_covered_counts_only_as_accepted(opened, tmp_path):
    page = opened(pull_request(tmp_path))
    expect(page.locator("#weakest a")).to_have_text(["Cart"])

    page.locator(".tally").get_by_role("link", name="1 accepted").click()

    expect(page.locator("#view .badge")).to_have_text(["Accepted, not covered"])
    expect(card(page, examples.ACCEPTED)).to_contain_text("Accepted: only for debugging")
    go_to(page, "mutants/uncovered")
    assert listed_keys(page) == [examples.UNCOVERED]
    go_to(page, "classes/Debug")
    expect(page.locator("#view tbody tr").last.locator(".number")).to_have_text(["1", "0", "0"])


def test_the_old_code_of_edited_tests_has_cards_and_stays_out_of_the_scores_lists(opened, tmp_path):
    page = opened(pull_request(tmp_path))
    old_code = page.locator("#old-code article")
    expect(old_code.locator(".badge")).to_have_text(["Survived", "No verdict", "Survived"])
    expect(old_code.last).to_contain_text("undetected before the change too")

    old_code.first.get_by_role("link", name="Cart.java:13").click()

    expect(page.locator("article[aria-current]")).to_have_attribute("data-key", examples.LOST)
    card(page, examples.LOST).get_by_text("2 covering tests passed").click()
    expect(card(page, examples.LOST).locator("li")).to_have_text(["CartTest.adds", "CartTest.taxes"])
    expect(card(page, examples.EXCUSED)).to_contain_text("Accepted: rounds alike")
    for name, keys in [("survived", [examples.SURVIVED, examples.PROVED]), ("unsettled", [examples.UNSETTLED])]:
        go_to(page, f"mutants/{name}")
        assert listed_keys(page) == keys
