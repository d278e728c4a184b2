"""Times how long the HTML report of a large made-up project takes to write, and to open in Chromium.

Usage: python scripts/benchmarks/report_opening.py [--mutants N] [--share FRACTION] [--out DIR]
"""

import argparse
import os
import shutil
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, sync_playwright

from pitbridge.model.summary import Summary
from pitbridge.reports.formats import Format, write_reports
from pitbridge.reports.report import Report
from pitbridge.scoring import estimate, group_scores
from pitbridge.store.plan_file import plan_from_table

MUTANTS_PER_CLASS = 50
LINES_PER_CLASS = 400
TESTS = 20_000
SURVIVING_SHARE = 0.2
REPEATS = 5
VIEWS = ("overview", "mutants/all", "classes", f"mutant/{0:016x}")
# The second frame starts only after the first is painted.
UNTIL_PAINTED = """new Promise(painted =>
    requestAnimationFrame(() => requestAnimationFrame(() => painted(performance.now() / 1000))))"""


def made_up_results(mutants: int, share: float) -> pd.DataFrame:
    random = np.random.default_rng(0)
    rows = np.arange(mutants)
    classes = rows // MUTANTS_PER_CLASS
    clusters = (rows * share).astype(int)
    drawn = np.diff(clusters, prepend=-1) > 0
    statuses = np.where(random.random(mutants) < SURVIVING_SHARE, "SURVIVED", "KILLED")[clusters]
    return pd.DataFrame(
        {
            "key": [f"{row:016x}" for row in rows],
            "module": [f"module-{number // 200}" for number in classes],
            "class": [f"com.example.package{number // 20}.Class{number}" for number in classes],
            "source_path": [f"Class{number}.java" for number in classes],
            "method": [f"method{row // 4}" for row in rows],
            "mutator": "org.pitest.mutationtest.engine.gregor.mutators.VoidMethodCallMutator",
            "description": [f"removed call to com/example/Callee{row // 3}::call" for row in rows],
            "opcode": 182,
            "line": random.integers(1, LINES_PER_CLASS, mutants),
            "covering_tests": random.geometric(1 / 30, mutants),
            "cluster": clusters,
            "representative": drawn,
            "weight": np.bincount(clusters)[clusters] * drawn,
            "ordered": True,
            "status": np.where(drawn, statuses, ""),
            "inferred_status": np.where(drawn, "", statuses),
            "source": np.where(drawn, "run", "inferred"),
            "killing_test": np.where(
                drawn & (statuses == "KILLED"), [name_of_test(row % TESTS) for row in range(mutants)], ""
            ),
            "note": "",
        }
    )


def name_of_test(number: int) -> str:
    owner = f"com.example.Class{number // 20}Test"
    return f"{owner}.[engine:junit-jupiter]/[class:{owner}]/[method:checksBehaviour{number}()]"


def made_up_report(project: Path, mutants: int, share: float) -> Report:
    results = made_up_results(mutants, share)
    source = "".join(f'    total = add(total, {line}, "some text"); // why\n' for line in range(LINES_PER_CLASS))
    for path in set(results["source_path"]):
        (project / path).write_text(source, encoding="utf-8")
    plan, statuses = plan_from_table(results), results["status"][results["representative"]]
    score = estimate(plan, statuses)
    summary = Summary(
        *(score.score, score.low, score.high, score.exact, score.test_strength),
        mutants=mutants,
        uncovered=0,
        executed=len(statuses),
        proved=0,
        reused=0,
        statuses={},
        method="balanced",
        seed=0,
        executor="warm",
        seconds=0,
    )
    tests, counts = [name_of_test(number) for number in range(TESTS)], results["covering_tests"].tolist()

    def covering_tests(row: int) -> list[str]:
        return [tests[(row + offset) % TESTS] for offset in range(counts[row])]

    return Report(project, results, summary, group_scores(results, plan, statuses), covering_tests, {})


def seconds_to_open(browser: Browser, file: Path, view: str) -> float:
    """From the start of navigation to the first paint of the finished view, with nothing cached."""
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(f"{file.resolve().as_uri()}#{view}")
        seconds = float(page.evaluate(UNTIL_PAINTED))
        page.locator("main :is(a, button):visible").first.wait_for()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mutants", type=int, default=50_000)
    parser.add_argument("--share", type=float, default=1.0, help="the fraction of mutants that were run")
    parser.add_argument("--out", type=Path, help="keep the report in this folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = made_up_report(Path(folder), options.mutants, options.share)
        start = time.perf_counter()
        (file,) = write_reports(report, [Format.HTML], options.out or Path(folder))
        print(f"written in {time.perf_counter() - start:.2f} s, {file.stat().st_size / 1e6:.1f} MB")
        browser = playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"))
        for view in VIEWS:
            times = [seconds_to_open(browser, file, view) for _ in range(REPEATS)]
            print(f"#{view} opens in {statistics.median(times):.2f} s (slowest of {REPEATS}: {max(times):.2f} s)")


if __name__ == "__main__":
    main()
