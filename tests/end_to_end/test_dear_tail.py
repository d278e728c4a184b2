"""A run for a margin confirms only some of the survivors of a method that has many."""

import random

from support.builds import write
from support.command import pitbridge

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
