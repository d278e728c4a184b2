"""Generated code, such as a lexer, has methods too long to hold all their mutants' switches or even probes."""

import pytest
from support.builds import write
from support.command import pitbridge

METHOD_BYTES_PER_CALL, METHOD_BYTES_PER_ROW = 5, 11


def write_table(project, rows, method_bytes):
    """Each row has a line of its own. The calls fill the method, and have no mutants."""
    calls = "Math.abs(key); " * ((method_bytes // rows - METHOD_BYTES_PER_ROW) // METHOD_BYTES_PER_CALL)
    table = "\n".join(f"{calls} if (key == {1000 + row}) return {1000 + row};" for row in range(1, rows + 1))
    check = f"org.junit.Assert.assertEquals({1000 + rows}, Table.look({1000 + rows}));"
    write_classes(project, f"{table} return 0;", check)


def write_classes(project, body, check):
    write(
        project / "src/main/java/sample/Table.java",
        f"package sample; class Table {{ static int look(int key) {{ {body} }} }}",
    )
    write(
        project / "src/test/java/sample/TableTest.java",
        f"package sample; public class TableTest {{ @org.junit.Test public void findsTheLast() {{ {check} }} }}",
    )


@pytest.mark.parametrize(
    ("method_bytes", "swaps", "unreached"),
    [(2_000, [0], "NO_COVERAGE"), (64_900, range(2, 9), "NO_COVERAGE"), (65_400, range(2, 41), "SURVIVED")],
    ids=["room-for-switches", "room-for-probes", "no-room"],
)
def test_mutants_of_a_long_method_get_their_verdicts(project, method_bytes, swaps, unreached):
    rows = 20
    write_table(project, rows, method_bytes)

    outcome = pitbridge(project, "reduce", "--all", "--class", "sample.Table").succeeded()

    is_reached = ["Negate" in row["mutator"] or int(row["line"]) == rows for row in outcome.results]
    assert len(is_reached) == 2 * rows
    assert [row["status"] for row in outcome.results] == ["KILLED" if each else unreached for each in is_reached]
    assert len(list(outcome.out.glob("**/unwoven/*.class"))) in swaps


def test_class_without_room_for_any_probe_takes_the_slower_way(project):
    # 65,533 bytes, of the 65,535 that a method may have.
    body = f"{'Math.abs(key); ' * 13_105} key++; key++; return key;"
    write_classes(project, body, "org.junit.Assert.assertEquals(2, Table.look(0));")

    outcome = pitbridge(project, "reduce", "--all", "--class", "sample.Table", "--mutators", "INCREMENTS").succeeded()

    assert [row["status"] for row in outcome.results] == ["KILLED", "KILLED"]
    assert "too large or too unusual to weave: Table" in outcome.output
