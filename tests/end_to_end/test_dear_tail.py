"""A run for a margin does not finish every mutant that is dear to judge."""

import random

import pytest
from support.builds import add_plugin, write
from support.command import pitbridge

from pitbridge.runtime.java import PIT_VERSION
from pitbridge.store.journal import read_journal

# Each has two mutants. With some survivors among them, the sample is large and its clusters are small.
METHODS = range(1, 701)
CHECKED = random.Random(1).sample(METHODS, 600)


def write_classes(project):
    short = "\n".join(f"static int plus{n}(int x) {{ return x + {n}; }}" for n in METHODS)
    long = "\n".join(f"x = x * {n};" for n in range(3, 33, 2))
    write(
        project / "src/main/java/sample/Sums.java",
        f"package sample; class Sums {{\n{short}\nstatic int product(int x) {{\n{long}\nreturn x; }} }}",
    )
    checks = " ".join(f"assertEquals({n + 1}, Sums.plus{n}(1));" for n in CHECKED)
    calls = " ".join(f"Sums.plus{n}(1);" for n in METHODS if n not in CHECKED)
    write(
        project / "src/test/java/sample/SumsTest.java",
        f"""package sample; import static org.junit.Assert.*; public class SumsTest {{
        @org.junit.Test public void adds() {{ {checks} }}
        @org.junit.Test public void checksNothing() {{ {calls} Sums.product(1); }} }}""",
    )


def test_one_survivor_stands_for_others_of_its_method_and_a_second_run_adds_nothing(project):
    write_classes(project)

    first = pitbridge(project, "reduce", "--class", "sample.Sums").succeeded()

    summary, results = first.summary, first.results
    pending = read_journal(first.out / "store/export-1").pending
    screened = [row for row in results if row["key"] in pending and row["method"] == "product"]
    assert {(row["status"], row["source"]) for row in screened} == {("SURVIVED", "run"), ("", "inferred")}
    assert all(row["status"] for row in results if float(row["weight"]))
    assert summary["low"] <= 100 * 2 * len(CHECKED) / len(results) <= summary["high"] <= summary["low"] + 4

    second = pitbridge(project, "reduce", "--class", "sample.Sums").succeeded()

    assert second.summary["executed"] == 0
    assert [row["weight"] for row in second.results] == [row["weight"] for row in results]
    assert pitbridge(project, "score").succeeded().summary["high"] == summary["high"]


def write_classes_with_a_hang(project):
    """One of its 61 mutants waits for ever, and has an hour to do so. The tests kill all others."""
    numbers = range(1, 31)
    short = "\n".join(f"static int plus{n}(int x) {{ return x + {n}; }}" for n in numbers)
    write(
        project / "src/main/java/sample/Sums.java",
        f"""package sample; class Sums {{\n{short}
        static void open(java.util.concurrent.CountDownLatch gate) {{ gate.countDown(); }} }}""",
    )
    checks = " ".join(f"assertEquals({n + 1}, Sums.plus{n}(1));" for n in numbers)
    write(
        project / "src/test/java/sample/SumsTest.java",
        f"""package sample; import static org.junit.Assert.*; public class SumsTest {{
        @org.junit.Test public void adds() {{ {checks} }}
        @org.junit.Test public void opens() throws Exception {{
            java.util.concurrent.CountDownLatch gate = new java.util.concurrent.CountDownLatch(1);
            Sums.open(gate);
            gate.await(); }} }}""",
    )
    pit = f"<groupId>org.pitest</groupId><artifactId>pitest-maven</artifactId><version>{PIT_VERSION}</version>"
    add_plugin(project, f"{pit}<configuration><timeoutConstant>3600000</timeoutConstant></configuration>")


def test_last_slow_mutant_is_left_open_and_the_command_goes_on(project):
    write_classes_with_a_hang(project)

    first = pitbridge(project, "reduce", "--class", "sample.Sums", "--audit", "1").succeeded()

    summary = first.summary
    assert summary["statuses"] == {"KILLED": 60, "STARTED": 1}
    assert summary["score"] == summary["low"] == pytest.approx(100 * 60 / 61)
    assert (summary["high"], summary["exact"], summary["cut_short"]) == (100, False, None)
    assert summary["audit"]["checked"] == 1
    assert "left open" in first.stdout

    second = pitbridge(project, "reduce", "--class", "sample.Sums").succeeded()

    assert second.summary["statuses"] == summary["statuses"]
    assert "mutants" not in second.summary["phases"]
