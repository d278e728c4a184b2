"""The triage page in a real browser."""

import re
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect
from support.example_executions import executions

from pitbridge.triage.executions import Observations
from pitbridge.triage.options import Method, Options
from pitbridge.triage.output import html
from pitbridge.triage.output.files import PAGE, write_files
from pitbridge.triage.reading.csv_file import read_executions
from pitbridge.triage.result import triage

MARKUP = '</script><img src=x onerror="alert(1)"> {{ 7 * 7 }} &amp;'


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a page from disk. Any error in it, and any request for another file, fails the test."""
    context = browser.new_context(offline=True)
    address = (tmp_path / PAGE).as_uri()
    troubles = []

    def open_page(observations, method=Method.COMBINED, subject="orders.csv"):
        write_files(triage(subject, observations, Options(method)), tmp_path)
        page = context.new_page()
        page.on("pageerror", troubles.append)
        page.on("console", lambda message: message.type == "error" and troubles.append(message.text))
        page.on("request", lambda request: request.url.startswith(address) or troubles.append(request.url))
        page.goto(address)
        return page

    yield open_page
    context.close()
    assert troubles == []


def test_the_first_suspect_is_open_with_its_reason_input_and_output(opened, orders_csv):
    page = opened(read_executions(orders_csv))
    first = page.locator(".ranking li").first
    expect(first.locator(".id")).to_have_text("run-41")
    expect(first.locator(".reason")).to_contain_text('a negative number after "total"')
    expect(first.get_by_text("total -")).to_be_visible()
    expect(first.get_by_text("known failure")).to_be_visible()
    expect(page.locator("#accuracy")).to_contain_text("recall 1.00")


def test_the_list_grows_on_request_and_can_be_filtered(opened, orders_csv):
    page = opened(read_executions(orders_csv))
    visible = page.locator(".ranking li:visible")
    expect(visible).to_have_count(50)
    page.get_by_text("Show more").click()
    expect(visible).to_have_count(100)
    page.get_by_label("Filter").fill("RUN-299")
    expect(visible.locator(".id")).to_have_text(["run-299"])
    expect(page.get_by_text("Show more")).to_be_hidden()


def test_the_filter_takes_words_in_any_order_whole_ids_and_pasted_lines(opened):
    runs = executions(12, inputs=["buy pears", "sell pears", "buy figs"] + [""] * 9, outputs=["paid"] * 12)
    page = opened(Observations(runs, np.arange(12) == 0))
    for typed, ids in [
        ("PEARS  buy", {"T1"}),
        ("paid pears", {"T1", "T2"}),
        ("t1", {"T1"}),
        ("`T1`", {"T1"}),
        (" 7. T1 (known failure)", {"T1"}),
        ("known failure", {"T1"}),
        ("output", set()),
    ]:
        page.get_by_label("Filter").fill(typed)
        assert set(page.locator(".ranking li:visible .id").all_text_contents()) == ids, typed
        expect(page.get_by_role("status")).to_have_text(re.compile(f"^{len(ids)} execution"))


def test_slash_goes_to_the_filter_which_is_kept_in_the_address(opened):
    page = opened(Observations(executions(3, inputs=["a/b 5%", "b", "c"])))
    page.keyboard.press("/")
    page.keyboard.type("5% a/b")
    page.reload()
    expect(page.locator(".ranking li:visible .id")).to_have_text(["T1"])
    page.get_by_role("link", name="Ranking").click()
    expect(page.locator(".ranking li:visible")).to_have_count(3)
    page.go_back()
    expect(page.get_by_label("Filter")).to_have_value("5% a/b")


def test_every_leaf_opens_its_execution_even_one_that_is_filtered_out_or_far_down(opened, orders_csv, monkeypatch):
    monkeypatch.setattr(html, "MOST_LISTED", 20)
    page = opened(read_executions(orders_csv), Method.PROFILES)
    leaves = page.locator(".dendrogram a")
    last = max(leaves.all(), key=lambda leaf: int(leaf.get_attribute("href").partition("-")[2]))
    page.get_by_label("Filter").fill("no such words")
    for leaf in (last, leaves.first):
        leaf.click()
        expect(page.locator("li[aria-current] .id")).to_have_text(leaf.text_content().split()[0])
        expect(page.locator("li[aria-current] dd").first).to_be_in_viewport()
    page.go_back()
    page.reload()
    expect(page.locator("li[aria-current] dd").first).to_be_in_viewport()
    assert int(page.locator("li[aria-current] .rank").text_content()) > 50


def test_the_address_follows_the_open_execution_and_a_name_opens_it_every_time(opened):
    page = opened(Observations(executions(3, measures=[{"n": n} for n in (1, 2, 9)])), Method.PROFILES)
    second, name = page.locator("#rank-2"), page.locator(".dendrogram [href='#rank-2']")

    second.locator("summary").click()
    expect(page).to_have_url(re.compile("#rank-2$"))
    for _ in range(2):
        second.locator("summary").click()
        expect(page).to_have_url(re.compile("#ranking$"))
        name.click()
        expect(second.locator("dd").first).to_be_in_viewport()

    page.get_by_label("Filter").fill("t")
    page.locator("#rank-3 summary").press("Enter")
    page.reload()
    expect(page.locator("#rank-3[aria-current] dd").first).to_be_visible()
    expect(page.get_by_label("Filter")).to_have_value("t")


def test_long_names_are_in_sight_beside_their_branches_at_any_width(opened):
    runs = executions(3, measures=[{"n": n} for n in (1, 2, 9)])
    page = opened(Observations(replace(runs, ids=["x" * 200, "b", "c"])), Method.PROFILES)
    for width in (1200, 800, 400):
        page.set_viewport_size({"width": width, "height": 700})
        tree = page.locator(".dendrogram svg").bounding_box()
        for row, name in enumerate(page.locator(".dendrogram a").all()):
            box = name.bounding_box()
            assert box["x"] + box["width"] <= width
            assert box["y"] + box["height"] / 2 == pytest.approx(tree["y"] + tree["height"] * (row + 0.5) / 3, abs=1)


def test_a_long_ranking_says_where_the_rest_is(opened, orders_csv, monkeypatch):
    monkeypatch.setattr(html, "MOST_LISTED", 20)
    page = opened(read_executions(orders_csv))
    expect(page.locator(".ranking li")).to_have_count(20)
    expect(page.get_by_text("triage.json ranks all 300")).to_be_visible()


def test_profiles_get_a_dendrogram_and_each_choices_correlation(opened, orders_csv):
    page = opened(read_executions(orders_csv), Method.PROFILES)
    expect(page.locator(".dendrogram polyline")).to_have_count(59)
    labels = page.locator(".dendrogram a").all_text_contents()
    assert sum(1 + int(label.split()[2]) if " and " in label else 1 for label in labels) == 300
    expect(page.locator("td.number")).to_have_count(10)
    expect(page.locator("td mark")).to_have_count(1)


def test_equal_profiles_share_a_leaf_of_the_dendrogram(opened):
    page = opened(Observations(executions(30, measures=[{"n": n % 3} for n in range(30)])), Method.PROFILES)
    expect(page.locator(".dendrogram a")).to_contain_text(["and 9 more"] * 3)
    expect(page.locator(".dendrogram a")).to_have_count(3)


def test_markup_in_executions_stays_text_and_fits_a_phone(opened):
    runs = executions(2, inputs=[MARKUP] * 2, outputs=["x" * 900] * 2, measures=[{MARKUP: n} for n in (1, 9)])
    runs.ids[:] = [MARKUP] * 2
    page = opened(Observations(runs, np.ones(2, dtype=bool), [MARKUP]), Method.PROFILES, subject=MARKUP)
    for place in (".brand strong", ".id", ".reason", "dd", ".panel .muted", ".dendrogram"):
        expect(page.locator(place).first).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_theme_button_turns_the_page_dark(opened):
    page = opened(Observations(executions(1)))
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.get_by_text("Light / dark").click()
    expect(page.locator("body")).not_to_have_css("background-color", light)
