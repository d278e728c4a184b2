"""The HTML report in a real browser."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect
from support import example_reports as examples
from support.example_reports import (
    AWKWARD,
    CART_PATH,
    CART_SOURCE,
    awkward,
    explained,
    mutant,
    report_of,
    shop,
    survivor_gate,
    with_old_code,
    write_source,
)
from support.pages import card, go_to

from pitbridge.text.printable import printable

VIEWS = ["overview", "mutants/all", "classes", f"mutant/{examples.SURVIVED}", "clusters", "cluster/162"]


def tree_names(page):
    return page.locator("#view tbody td:first-child")


def test_it_leads_with_the_score_then_the_weakest_classes_then_survivors(opened, tmp_path):
    page = opened(shop(tmp_path, score=61.0, low=50.0, high=70.0, fail_under=80.0, gate="failed"))

    expect(page.locator("#home :is(h1, h2)")).to_have_text(
        ["Mutation score", "9 mutants", "Where the tests are weakest", "Tests to write next"]
    )
    expect(page.locator("#score")).to_have_text("61.0%")
    expect(page.locator("#certainty")).to_have_text("estimated, 95% interval 50.0% to 70.0%")
    expect(page.locator(".gate")).to_have_text("Gate at 80%: failed.")
    expect(page.locator("#weakest a")).to_have_text(["Cart"])
    expect(page.locator("#first-survivors .badge")).to_have_text(["Survived", "Survived (proved)"])


def test_change_without_mutants_shows_no_score_and_leads_to_its_weakened_tests(opened, tmp_path):
    old = [mutant(examples.SURVIVED, "SURVIVED", edited_test="<b>CartTest.adds", was_undetected=False)]
    page = opened(with_old_code(report_of(tmp_path, [], **survivor_gate(1)), old, reference="<i>main"))

    expect(page.locator("h1")).to_have_text("Mutation score of the statements changed since <i>main (abcdef0)")
    expect(page.locator("#score")).to_have_text("No mutant")
    expect(page.locator("#old-code article")).to_contain_text("brought in by the edit of <b>CartTest.adds")
    go_to(page, "mutants")
    expect(card(page, examples.SURVIVED)).to_be_visible()
    go_to(page, "classes")


def test_the_runs_notes_are_a_click_away(opened, tmp_path):
    page = opened(shop(tmp_path, notes=["an accepted survivor is stale"]))

    page.get_by_text("Notes from the run (1)").click()

    expect(page.get_by_text("an accepted survivor is stale")).to_be_visible()


def test_a_survivor_shows_its_line_change_and_covering_tests(opened, tmp_path):
    survivor = card(opened(shop(tmp_path), "mutants"), examples.SURVIVED)

    survivor.get_by_text("2 covering tests passed").click()

    expect(survivor).to_contain_text("replaced multiplication with division")
    expect(survivor.locator(".excerpt")).to_have_text("return price * count;")
    expect(survivor.locator("li")).to_have_text(["CartTest.addsUp", "OtherTest.case1"])


def test_the_source_carries_each_mutant_on_its_line(opened, tmp_path):
    page = opened(shop(tmp_path))

    page.locator("#weakest a").click()

    expect(page.locator(".line")).to_have_count(15)
    assert page.locator(".line code").all_text_contents() == CART_SOURCE.splitlines()
    assert [page.locator(f"[data-line='{line}'] .mark").count() for line in (6, 7, 10, 13)] == [0, 4, 2, 1]


def test_mutants_without_a_source_or_a_line_are_still_listed(opened, tmp_path):
    write_source(tmp_path, CART_PATH, CART_SOURCE)
    mutants = [
        mutant(examples.KILLED, "KILLED", source_path="Gone.java"),
        mutant(examples.SURVIVED, "SURVIVED", line=99),
    ]
    page = opened(report_of(tmp_path, mutants))

    for key, caution in [(examples.KILLED, "was not found"), (examples.SURVIVED, "no line in this file")]:
        go_to(page, f"mutant/{key}")
        expect(page.locator("#view .caution")).to_contain_text(caution)
        expect(card(page, key)).to_be_visible()


def test_a_guess_differs_from_a_measured_verdict_in_words_and_in_shape(opened, tmp_path):
    page = opened(shop(tmp_path), "cluster/162")
    measured, guessed = (card(page, key).locator(".badge") for key in (examples.SURVIVED, examples.GUESSED_ALIVE))

    expect(measured).to_have_text("Survived")
    expect(measured).to_have_css("border-top-style", "solid")
    expect(guessed).to_have_text("Not run, inferred to survive")
    expect(guessed).to_have_css("border-top-style", "dashed")


def test_mutants_are_listed_by_verdict_and_filtered_by_words(opened, tmp_path):
    page = opened(shop(tmp_path), "mutants")
    badges = page.locator("#view .badge")

    expect(badges).to_have_text(["Survived", "Survived (proved)"])
    page.keyboard.press("/")
    page.keyboard.type("cart boundary")
    expect(badges).to_have_text(["Survived (proved)"])
    page.get_by_label("List").select_option("accepted")
    expect(card(page, examples.ACCEPTED)).to_contain_text("Accepted: both sides cost the same")


def test_a_long_list_comes_a_page_at_a_time(opened, tmp_path):
    page = opened(report_of(tmp_path, [mutant(f"{number:016x}", "SURVIVED") for number in range(70)]), "mutants")

    page.get_by_text("Show more (20 left)").click()

    expect(page.locator("#view article")).to_have_count(70)
    expect(page.locator("#view .more")).to_be_hidden()


def test_the_tree_sorts_within_each_level_and_keeps_its_order_on_the_way_back(opened, tmp_path):
    page = opened(shop(tmp_path), "classes")

    expect(tree_names(page)).to_have_text(["core", "shop", "Cart", "web", "site", "Page"])
    page.get_by_role("button", name="Mutants").click()
    page.get_by_role("button", name="Mutants").click()
    page.get_by_role("link", name="Cart").click()
    expect(page.locator(".source")).to_be_visible()
    page.go_back()
    expect(tree_names(page)).to_have_text(["web", "site", "Page", "core", "shop", "Cart"])


def test_the_keyboard_alone_reaches_every_undetected_line(opened, tmp_path):
    page = opened(shop(tmp_path), "classes")
    focused_line = page.locator(".line:focus-within")

    # Past the filter and the six column heads, to the first module.
    for key in ["Tab"] * 8 + ["ArrowLeft"]:
        page.keyboard.press(key)
    expect(tree_names(page)).to_have_text(["core", "web", "site", "Page"])
    for key in ["ArrowRight", "ArrowDown", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(focused_line).to_have_attribute("data-line", "7")
    for key, line in [("n", "10"), ("n", "13"), ("n", "7"), ("p", "13")]:
        page.keyboard.press(key)
        expect(focused_line).to_have_attribute("data-line", line)


def test_a_projects_text_stays_text_in_every_view(opened, tmp_path):
    page = opened(awkward(tmp_path))
    page.locator("#weakest a").click()

    expect(page.locator(".line code").first).to_contain_text("</script><img src=x id=planted>")
    expect(card(page, examples.SURVIVED).locator("strong")).to_have_text(printable(AWKWARD))
    for view in VIEWS:
        go_to(page, view)
        assert page.locator("img, i, b, u").count() == 0


@pytest.mark.parametrize("view", ["mutant/ffff", "cluster/x", "class/core"])
def test_a_link_from_another_run_says_so(view, opened, tmp_path):
    expect(opened(shop(tmp_path), view).locator("#view h1")).to_have_text("Not in this report")


def test_the_theme_follows_the_system_until_it_is_switched(opened, tmp_path):
    page = opened(shop(tmp_path))

    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    light = background()
    page.emulate_media(color_scheme="dark")
    assert background() != light
    page.get_by_role("button", name="Light / dark").click()
    assert background() == light
    page.reload()
    assert background() == light


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_view_passes_an_accessibility_audit(scheme, opened, readers, tmp_path):
    report = explained(tmp_path)
    baseline = examples.baseline(new=[examples.SURVIVED], fixed=[examples.KILLED])
    page = opened(
        replace(report, summary=replace(report.summary, fail_under=80.0, gate="undecided", baseline=baseline))
    )
    page.emulate_media(color_scheme=scheme)
    page.evaluate((readers / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    audit = """async () => (await axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21aa"], preload: false }))
        .violations.flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html}`))"""

    for view in VIEWS:
        go_to(page, view)
        assert page.evaluate(audit) == [], view


def test_no_view_is_wider_than_a_phone(opened, tmp_path):
    page = opened(shop(tmp_path))
    page.set_viewport_size({"width": 375, "height": 700})

    for view in VIEWS:
        go_to(page, view)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, view


def test_a_survivor_shows_its_diff_its_reason_and_the_tests_to_extend(opened, tmp_path):
    survivor = card(opened(explained(tmp_path, reason="It gave `<b>` and <i>."), "mutants"), examples.SURVIVED)

    expect(survivor.locator(".diff code")).to_have_text(
        ["int total(int price, int count) {", "return price * count;", "return price / count;", "}"]
    )
    expect(survivor.locator("mark")).to_have_text(["*", "/"])
    expect(survivor.locator(".reason")).to_have_text("It gave <b> and <i>.")
    expect(survivor.locator(".extend li")).to_have_text("CartTest.addsUp core/src/test/java/shop/CartTest.java:12")


def test_accepted_reused_proved_and_unsettled_mutants_say_what_they_are(opened, tmp_path):
    page = opened(shop(tmp_path), "mutants/all")

    for key, badge, words in [
        (examples.ACCEPTED, "Accepted survivor", "Accepted: both sides cost the same"),
        (examples.TIMED_OUT, "Timed out (reused)", "Page.java:7"),
        (examples.PROVED, "Survived (proved)", "it needed no run"),
        (examples.UNSETTLED, "No verdict", "the worker crashed"),
    ]:
        expect(card(page, key).locator(".badge")).to_have_text(badge)
        expect(card(page, key)).to_contain_text(words)


def test_a_sampled_overview_tells_what_is_inferred_its_ranking_the_baseline_and_the_module(opened, tmp_path):
    baseline = {"change": -2.0, "low": -3.0, "high": 1.0, "exact": False, "new_survivors": ["a"], "fixed_survivors": []}
    home = opened(shop(tmp_path, baseline=baseline)).locator("#home")

    for words in (
        "2 of the 9 verdicts are inferred",
        "Ranked by the number of undetected mutants, as estimated",
        "1 proved to survive",
        "Against the baseline: -2.0 points",
        "shop in core",
        "No verdict was reached for 1 mutant",
    ):
        expect(home).to_contain_text(words)


def test_an_exact_run_shows_no_clusters(opened, tmp_path):
    mutants = [mutant(examples.SURVIVED, "SURVIVED"), mutant(examples.KILLED, "KILLED")]
    page = opened(report_of(tmp_path, mutants))

    for view in ("overview", "mutants", "classes"):
        go_to(page, view)
        assert "cluster" not in page.locator("body").inner_text().lower()


def test_the_copy_button_resets(opened, tmp_path):
    button = card(opened(shop(tmp_path), "mutants"), examples.SURVIVED).get_by_role("button")

    button.click()

    expect(button).not_to_have_text("Copy")
    expect(button).to_have_text("Copy")
