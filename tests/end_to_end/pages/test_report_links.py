"""Finding one's way in the HTML report: links, the address, filters and narrow windows."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from support import example_reports as examples
from support.example_reports import CART_PATH, CART_SOURCE, explained, mutant, report_of, shop, write_source
from support.pages import card, go_to, listed_keys

NEAR, LONGER, INNER = "1234" + "0" * 12, "1235" + "0" * 12, "abcd" + "0" * 12


def namesakes(project):
    write_source(project, CART_PATH, CART_SOURCE)
    gift = {"source_path": "core/src/main/java/shop/GiftCart.java", "class": "shop.GiftCart"}
    mutants = [
        mutant(examples.SURVIVED, "SURVIVED"),
        mutant(examples.KILLED, "KILLED"),
        mutant(NEAR, "SURVIVED", line=10, method="isFree", cluster=1),
        mutant(LONGER, "SURVIVED", cluster=2, **gift),
        mutant(INNER, "SURVIVED", line=13, cluster=3, method="tax", **{"class": "shop.Cart$Tax"}),
    ]
    return report_of(project, mutants)


@pytest.mark.parametrize("key", [examples.KILLED, examples.SURVIVED, examples.GUESSED_DEAD, examples.UNSETTLED])
def test_a_link_opens_its_own_mutant_first_and_marks_it(key, opened, tmp_path):
    page = opened(shop(tmp_path), f"mutant/{key}")

    assert listed_keys(page)[0] == key
    expect(page.locator("article[aria-current]")).to_have_attribute("data-key", key)
    expect(card(page, key)).to_be_in_viewport()


def test_a_short_key_opens_its_mutant_or_lists_those_that_it_may_mean(opened, tmp_path):
    page = opened(namesakes(tmp_path), "mutant/ABCD")
    expect(page.locator("article[aria-current]")).to_have_attribute("data-key", INNER)

    go_to(page, "mutant/0000")

    assert listed_keys(page) == [examples.SURVIVED, examples.KILLED]


def test_the_address_follows_the_keys_and_the_counts_follow_the_class(opened, tmp_path):
    page = opened(namesakes(tmp_path), "class/core/shop.Cart")
    expect(page.locator(".legend > *")).to_have_text(["In Cart:", "Survived: 2", "Detected: 1"])

    page.keyboard.press("p")

    expect(page).to_have_url(re.compile(f"#mutant/{INNER}$"))
    expect(page.locator(".legend > *")).to_have_text(["In Cart$Tax:", "Survived: 1"])


def test_a_filter_is_in_the_address_and_back_returns_to_it_but_a_link_does_not(opened, tmp_path):
    page = opened(namesakes(tmp_path))
    page.locator(".tally").get_by_text("survived").click()
    page.get_by_role("searchbox").fill("isFree")
    expect(page).to_have_url(re.compile("#mutants/survived/isFree$"))
    page.reload()
    assert listed_keys(page) == [NEAR]

    page.get_by_role("link", name="Overview").click()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("isFree")
    page.get_by_role("link", name="Overview").click()
    page.locator(".tally").get_by_text("survived").click()

    expect(page.locator("#view article")).to_have_count(4)


def test_a_filter_takes_places_and_pasted_text(opened, tmp_path):
    page = opened(namesakes(tmp_path), "mutants")
    for typed, keys in [
        ("Cart.java", [examples.SURVIVED, NEAR, INNER]),
        ("Cart.java:10", [NEAR]),
        ("Cart.java:1", []),
        ("cart.java tax", [INNER]),
        ("shop.Cart", [examples.SURVIVED, NEAR, INNER]),
        ("shop.Cart$Tax", [INNER]),
        ("shop.Cart.Tax", [INNER]),
        ("shop.Cart#isFree", [NEAR]),
        ("shop.Gift", [LONGER]),
        ("shop.*", [examples.SURVIVED, NEAR, INNER, LONGER]),
        ("Cart:7", [examples.SURVIVED]),
        ("shop.Cart:13", [INNER]),
        ("Cart.java#L10", [NEAR]),
        (f"https://example.com/shop/blob/main/{CART_PATH}#L8-L13", [NEAR, INNER]),
        (r"C:\work\core\src\main\java\shop\GiftCart.java:7", [LONGER]),
        ("\tat shop.Cart.isFree(Cart.java:10)", [NEAR]),
        (f"Cart.java:7  replaced a thing, in Cart.total  [{LONGER}]", [LONGER]),
        ("pitbridge show 1234", [NEAR]),
        ("  return total > 100;", [NEAR]),
    ]:
        page.get_by_role("searchbox").fill(typed)
        assert listed_keys(page) == keys, typed

    page.get_by_role("searchbox").fill(examples.KILLED)
    assert listed_keys(page) == [examples.KILLED]
    page.get_by_role("link", name="1 in other lists").click()
    expect(card(page, examples.KILLED)).to_be_visible()


def test_like_cards_name_their_modules_and_a_run_without_survivors_opens_on_what_it_has(opened, tmp_path):
    uncovered = {"source": "uncovered", "cluster": -1, "representative": False}
    mutants = [
        mutant(key, "NO_COVERAGE", module=module, source_path=f"{module}/Cart.java", **uncovered, **{"class": name})
        for key, module, name in [(NEAR, "api", "org.shop.scala.Cart"), (LONGER, "web", "org.shop.Cart")]
    ]
    page = opened(report_of(tmp_path, mutants))
    expect(page.locator("#first-survivors .module")).to_have_text(["api", "web"])

    page.get_by_role("link", name="Mutants").click()

    expect(page.locator("#view .module")).to_have_text(["api", "web"])
    for typed, keys in [("org.shop", [NEAR, LONGER]), ("org.shop.scala", [NEAR]), ("org.shop web", [LONGER])]:
        page.get_by_role("searchbox").fill(typed)
        assert listed_keys(page) == keys, typed


def test_the_address_follows_a_click_on_another_card_and_back_returns_to_the_overviews_place(opened, tmp_path):
    page = opened(shop(tmp_path))
    page.set_viewport_size({"width": 800, "height": 400})
    place = page.locator("#first-survivors .place a").first
    place.scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    place.click()

    card(page, examples.KILLED).locator("strong").click()
    expect(page).to_have_url(re.compile(f"#mutant/{examples.KILLED}$"))
    expect(page.locator("article[aria-current]")).to_have_attribute("data-key", examples.KILLED)

    page.go_back()
    expect(place).to_be_focused()
    assert page.evaluate("scrollY") == scrolled > 0


def test_a_step_brings_the_whole_card_into_view_and_says_which_it_is(opened, tmp_path):
    report = explained(tmp_path, reason="It gave another value, which no test looks at. " * 5)
    write_source(tmp_path, CART_PATH, CART_SOURCE + "// a line\n" * 60)
    page = opened(replace(report, accepted={}), f"mutant/{examples.UNCOVERED}")

    for width in (1200, 800, 400):
        page.set_viewport_size({"width": width, "height": 560})
        page.keyboard.press("n")
        expect(page.locator(".position")).to_have_text("1 of 4 undetected")
        toolbar, current = (page.locator(each).bounding_box() for each in (".sticky", "article[aria-current]"))
        assert toolbar["y"] + toolbar["height"] <= current["y"] + 1, width
        assert current["y"] + current["height"] <= 560, width
        page.keyboard.press("p")


def long_file(project):
    write_source(project, CART_PATH, "// a line\n" * 400)
    name = {"class": "org.example.with.a.rather.long.name.AbstractCartOfTheLongestName"}
    return report_of(project, [mutant(examples.SURVIVED, "SURVIVED", line=200, **name)])


def test_the_source_keeps_its_place_on_the_way_back(opened, tmp_path):
    page = opened(long_file(tmp_path), f"mutant/{examples.SURVIVED}")
    page.locator("[data-line='350']").scroll_into_view_if_needed()

    # Playwright's own click would scroll first.
    tab = page.get_by_role("link", name="Overview").bounding_box()
    page.mouse.click(tab["x"] + 5, tab["y"] + 5)
    expect(page.locator("#score")).to_be_visible()
    page.go_back()

    expect(page.locator("[data-line='350']")).to_be_in_viewport()


def test_at_no_width_is_the_toolbar_hidden_or_the_table_clipped(opened, tmp_path):
    page = opened(long_file(tmp_path / "a-project-whose-name-takes-up-most-of-the-header"))
    is_on_top = """node => {
        const box = node.getBoundingClientRect();
        return document.elementFromPoint(box.left + 2, box.top + 2) === node;
    }"""

    for width in (375, 600, 770, 820, 880, 1200):
        page.set_viewport_size({"width": width, "height": 700})
        go_to(page, f"mutant/{examples.SURVIVED}")
        assert page.locator(".sticky strong", has_text="Cart.java").evaluate(is_on_top), width
        go_to(page, "classes")
        assert page.locator("#view .scroll").evaluate("node => node.scrollWidth <= node.clientWidth"), width
