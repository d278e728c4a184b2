"""Why mutants live, from a real run to `show`, `accept` and the reports."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from support.command import pitbridge
from support.samples import copy_sample, replace_in

CART = Path(__file__).with_name("cart")
SOURCE, TEST = "src/main/java/sample/Cart.java", "src/test/java/sample/CartTest.java"


@pytest.fixture
def explained(once):
    """The project, and its undetected mutants."""

    def run(folder):
        project = copy_sample("no-trouble", folder / "shop")
        shutil.copy(CART / "Cart.java", project / SOURCE)
        shutil.copy(CART / "CartTest.java", project / TEST)
        options = ["--all", "--class", "sample.Cart", "--explain", "--format", "markdown,sarif"]
        outcome = pitbridge(project, "reduce", *options).succeeded()
        return project, json.loads(pitbridge(project, "show", "--json").succeeded().stdout)["mutants"], outcome.stdout

    return once("cart", run)


@pytest.fixture
def cart(explained, tmp_path):
    return shutil.copytree(explained[0], tmp_path / "shop")


def mutant_at(explained, line, operator):
    (found,) = [each for each in explained[1] if each["line"] == line and operator in each["mutator"]]
    return found


@pytest.mark.parametrize(
    ("line", "operator", "cause", "text"),
    [
        (
            20,
            "Boundary",
            "never different",
            "No test reaches this with `count` equal to `BULK_SIZE`. "
            "The nearest was 9 against 10, in CartTest.smallOrder.",
        ),
        (57, "Boundary", "never different", "The nearest was 4999999998 against 5000000000, in CartTest.odds."),
        (
            23,
            "Math",
            "not checked",
            "In CartTest.bulkOrder (CartTest.java:27), `cart.total()` returned 110 where the original returns 90, "
            "and the test still passed.",
        ),
        (53, "Math", "not checked", r'returned "<b>\u001b[31m0" where the original returns "<b>\u001b[31m2"'),
        (14, "Math", "not visible", "left the field `changes` of a Cart as -1 where the original has 1."),
        (
            31,
            "Math",
            "not visible",
            "In CartTest.tinyOrder, Cart.grams returned 0 where the original returns 14. "
            "But Cart.isHeavy returned false either way.",
        ),
        (12, "VoidMethodCall", "not visible", "the mutant leaves out requirePositive("),
        (36, "Math", "not reached", "the loop over `extras`. That takes an element."),
        (39, "Returns", "not reached", "Tests reach line 38, but none with `text.isEmpty()` true."),
        (44, "Returns", "not reached", "throws NumberFormatException"),
        (71, "Boundary", "not visible", "but Cart.fuller returned a Cart with the same contents either way"),
        (85, "Returns", "not reached", "with `what instanceof Cart` false, but then an exception is thrown"),
        (61, "Returns", "not reached", "No test runs Cart.unused."),
    ],
)
def test_the_reason_has_the_values_that_the_tests_have(line, operator, cause, text, explained):
    explanation = mutant_at(explained, line, operator)["explanation"]

    assert text in explanation["text"]
    assert explanation["cause"] == cause


@pytest.mark.parametrize("operator", ["Math", "Returns"])
def test_a_random_value_is_left_out(operator, explained):
    explanation = mutant_at(explained, 49, operator)["explanation"]

    assert "varies between runs" in explanation["text"]
    assert not any(character.isdigit() for character in explanation["text"])
    assert not explanation["is_specific"]


def test_the_nearest_test_is_the_first_to_extend(explained):
    tests = mutant_at(explained, 20, "Boundary")["explanation"]["tests"]

    assert [(each["name"], each["path"], each["line"]) for each in tests] == [
        ("CartTest.smallOrder", TEST, 19),
        ("CartTest.tinyOrder", TEST, 12),
        ("CartTest.bulkOrder", TEST, 25),
    ]


def test_the_run_names_methods_in_which_nothing_is_detected_and_its_reports_have_the_reasons(explained):
    project, _, printed = explained
    methods = printed.partition("in which they detect no mutant:")[2].partition("\n\n")[0]

    assert {line.split()[0] for line in methods.strip().splitlines()} >= {"Cart.grams", "Cart.label", "Cart.lottery"}
    for name in ("summary.md", "survivors.sarif", "report.html"):
        assert "returned 110 where the original returns 90" in (project / "target/pitbridge" / name).read_text("utf-8")


def test_show_explains_on_demand_and_takes_several_keys_and_the_project(explained, cart):
    (cart / "target/pitbridge/store/explanations.json").unlink()
    keys = [mutant_at(explained, *each)["key"][:6] for each in ((23, "Math"), (53, "Math"))]

    assert "returned 110" not in pitbridge(cart, "show", *keys, "--no-explain").succeeded().stdout
    shown = pitbridge(cart.parent, "show", *keys, "shop").succeeded().stdout

    assert "23 - return net - discount;\n       + return net + discount;\n" in shown.replace("     return", " return")
    assert "returned 110 where the original returns 90" in shown
    assert "in Cart.label: survived" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Cart.total", {20, 23}),
        ("parse", {36, 39, 44}),
        (f"/home/me/shop/{SOURCE}:61", {61}),
        ("sample.Cart#unused()", {61}),
    ],
)
def test_a_method_or_a_line_names_its_mutants(name, lines, explained, cart):
    listed = json.loads(pitbridge(cart, "show", name, "--json").succeeded().stdout)["mutants"]

    assert {each["line"] for each in listed} == lines


def test_a_patch_applies_from_any_folder_of_the_repository(explained, cart):
    subprocess.run(["git", "init", "-q"], cwd=cart.parent, check=True)
    patch = pitbridge(cart, "show", mutant_at(explained, 23, "Math")["key"], "--patch").succeeded().stdout

    subprocess.run(["git", "apply"], input=patch.encode(), cwd=cart, check=True)
    assert "return net + discount;" in (cart / SOURCE).read_text(encoding="utf-8")
    subprocess.run(["git", "apply", "-R"], input=patch.encode(), cwd=cart.parent, check=True)
    assert (cart / SOURCE).read_bytes() == (CART / "Cart.java").read_bytes()
    pitbridge(cart, "show", "Cart.java", "--patch").assert_refused(2, "one mutant")


def test_accepted_keys_and_patterns_leave_the_list_and_the_findings(explained, cart):
    key, call = (mutant_at(explained, *each)["key"] for each in ((14, "Math"), (12, "VoidMethodCall")))
    pitbridge(cart, "accept", key, "calls:nothing", "--reason", "x").assert_refused(2, "matches no mutant")
    pitbridge(cart, "accept", "Cart.java:13", "--reason", "x").assert_refused(2, "a test detects")
    assert not (cart / "pitbridge-accepted.txt").exists()

    pitbridge(cart, "accept", key[:5], "calls:requirePositive", "--reason", "only a\nstatistic").succeeded()

    listed = pitbridge(cart, "show").succeeded().stdout
    assert key not in listed and call not in listed and "Not listed: 2 accepted." in listed
    assert "Accepted only a statistic" in pitbridge(cart, "show", call).succeeded().stdout
    assert "and 2 accepted" in pitbridge(cart, "score").succeeded().stdout


def test_run_remembers_the_options_and_sees_the_new_test(explained, cart):
    replace_in(cart / TEST, "assertTrue(cart.total() > 0)", "assertEquals(90, cart.total())")

    shown = pitbridge(cart, "show", mutant_at(explained, 23, "Math")["key"], "--run", "--json").succeeded()

    assert [(each["status"], each["explanation"]) for each in json.loads(shown.stdout)["mutants"]] == [("KILLED", None)]
    assert "As in the last run: classes sample.Cart." in shown.stderr
    assert {row["class"] for row in shown.mutants} == {"sample.Cart"}
