"""The summary for a pull request, as GitHub's own Markdown library renders it."""

from pathlib import Path

import cmarkgfm
import lxml.html
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import example_reports as examples
from support.example_reports import AWKWARD, explained, mutant, report_of, shop

from pitbridge.reports import markdown
from pitbridge.text.printable import printable

MARKUP = st.lists(
    st.sampled_from([*"\\`*_[]()<>&|~$:!#@ a\n", "www.a.bc", "http://a.bc", "a@b.cd", "&lt;"]), max_size=8
)


def rendered(report):
    return lxml.html.fromstring(cmarkgfm.github_flavored_markdown_to_html(markdown.render(report)))


def test_an_estimate_comes_with_its_interval_gate_and_counts(tmp_path):
    page = rendered(shop(tmp_path, score=61.0, low=50.0, high=70.0, fail_under=80.0, gate="failed"))

    assert page.findtext("h2") == "Mutation score: 61.0% (estimated, 95% interval 50.0% to 70.0%)"
    assert "Gate at 80%: failed." in page.text_content()
    assert (
        "9 mutants: 2 detected, 2 survived, 1 accepted, 1 not covered, 1 without a verdict, 2 not run"
        in page.text_content()
    )


def test_other_gates_the_baseline_and_doubts_are_told(tmp_path):
    baseline = {"change": -2.0, "low": -3.0, "high": 1.0, "exact": False, "new_survivors": ["a"], "fixed_survivors": []}
    audit = {"checked": 5, "differences": [{}]}
    report = shop(tmp_path, max_survivors=0, gate="failed", baseline=baseline, flaky_tests=["a"], audit=audit)

    text = rendered(report).text_content()

    assert "Gate at 0 survivors: failed." in text
    assert "Against the baseline: -2.0 points (95% interval -3.0 to +1.0), 1 new survivor, 0 fixed." in text
    assert "1 flaky test" in text
    assert "differs on 1 of 5 verdicts" in text


def test_a_long_list_of_survivors_is_cut_and_says_so(tmp_path):
    page = rendered(report_of(tmp_path, [mutant(f"{number:016x}", "SURVIVED") for number in range(50)]))

    assert page.text_content().count("in Cart.total") == 20
    assert "lists 30 more" in page.text_content()


@settings(max_examples=60, derandomize=True, deadline=None)
@given(MARKUP.map("".join))
@example(AWKWARD)
@example("\\|")
def test_a_projects_text_stays_text(text):
    text = f"x{text}x"
    texts = {"mutator": "Own", "description": text, "source_path": text.replace("/", "")}
    report = report_of(Path("absent"), [mutant(examples.SURVIVED, "SURVIVED", **texts)])

    survivor = rendered(report).findall("p")[-2]

    place = printable(texts["source_path"]) + ":7"
    assert [(each.tag, each.text_content()) for each in survivor] == [("code", place), ("code", examples.SURVIVED)]
    assert f"in Cart.total: {printable(text)} (" in survivor.text_content().replace("\u2060", "")


def test_a_survivor_has_its_diff_and_reason_whatever_they_hold(tmp_path):
    page = rendered(explained(tmp_path, replacement="```\n</pre><img>", reason="`a|b` is <img> and *x*"))

    assert page.find("pre").text_content().splitlines()[1:4] == [
        "-         return price * count;",
        "+         return ```",
        "+ </pre><img>;",
    ]
    assert "a|b is <img> and *x* Extend CartTest.addsUp." in page.text_content()
    assert page.findall(".//img") == []
