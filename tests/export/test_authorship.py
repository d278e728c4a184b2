import pytest

from pitbridge.model.listing import Instruction, Method
from pitbridge.syntax.languages import parsed

SCALA = "case class Ticket(minutes: Int)\nobject Meter {\n  val f = (x: Int) => x + 1\n  def cents(t: Int) = t * 3\n}"
JAVA = """class A {
  @javax.annotation.Generated("x")
  int made() { return 1; }
  @lombok.Getter int size;
  int own() { return 1; }
}"""
KOTLIN = """class A(val size: Int) {
    fun f(s: String): Int {
        if (s.isNotEmpty()) count--
        for (i in 0 until size) g(i)
        return 1
    }
}"""
ONE_LINE = "data class A(val side: Int) { fun area() = side + side }"
RETURN, ADD, IF_ZERO, IF_LESS, IF_AT_MOST_ZERO = 172, 96, 153, 162, 158


@pytest.mark.parametrize(
    ("file", "text", "method", "opcode", "line", "expected"),
    [
        ("A.scala", SCALA, "hashCode", RETURN, 1, False),
        ("A.scala", SCALA, "cents", RETURN, 0, False),
        ("A.scala", SCALA, "cents", RETURN, 4, True),
        ("A.scala", SCALA, "$anonfun$f$1", ADD, 3, True),
        ("A.java", JAVA, "made", RETURN, 3, False),
        ("A.java", JAVA, "getSize", RETURN, 4, False),
        ("A.java", JAVA, "own", RETURN, 5, True),
        ("A.kt", KOTLIN, "getSize", RETURN, 1, False),
        ("A.kt", KOTLIN, "f", IF_AT_MOST_ZERO, 3, False),
        ("A.kt", KOTLIN, "f", IF_ZERO, 3, True),
        ("A.kt", KOTLIN, "f", ADD, 3, True),
        ("A.kt", KOTLIN, "f", IF_LESS, 4, False),
        ("A.kt", KOTLIN, "f", RETURN, 5, True),
        ("A.kt", KOTLIN, "f", RETURN, 40, False),
        ("A.kt", ONE_LINE, "area", ADD, 1, True),
        ("A.kt", ONE_LINE, "getSide", RETURN, 1, False),
        ("A.kt", ONE_LINE, "hashCode", ADD, 1, False),
    ],
)
def test_an_instruction_is_written_only_if_its_line_has_code_for_it(file, text, method, opcode, line, expected):
    code = [Instruction(0, 4, line, []), Instruction(1, opcode, line, []), Instruction(2, 177, line, [])]

    assert parsed(file, text.split("\n")).is_written("A", Method(method, "()I", code, []), 1) == expected


def test_a_kotlin_class_on_one_line_is_parsed_and_keeps_its_text():
    root = parsed("A.kt", [ONE_LINE]).root

    assert (root.has_error, root.text.decode()) == (False, ONE_LINE)
