import pandas as pd
import pytest

from pitbridge.export.accept_comments import comments_in
from pitbridge.store.accept_comments import AcceptComment, needless_comments
from pitbridge.syntax.languages import parsed

JAVA = """class A {
  // pitbridge: accept only for debugging
  @Deprecated
  int f(int a) {
    return a + 1;
  }
  int g(int a) {
    if (a > 1) { // PitBridge: Accept - a fast path
      a++;
    }
    /* pitbridge:accept: rounds alike */
    a = a
        * 2;
    String s = "// pitbridge: accept in a text";
    return a; //pitbridge: accept
  }
  /**
   * Adds.
   * pitbridge: accept tested elsewhere
   */
  int h() { return 1; }
}"""
KOTLIN = """class A {
    val b = 1
    // pitbridge: accept only for debugging
    fun f(a: Int): Int {
        return a + 1 // pitbridge: accept never read
    }
}"""


def comments(name, text):
    lines = text.split("\n")
    return list(comments_in(parsed(name, lines), lines))


def test_a_comment_is_about_what_follows_it_or_about_the_code_on_its_line():
    assert comments("A.java", JAVA) == [
        (2, "only for debugging", range(3, 7)),
        (8, "a fast path", range(8, 9)),
        (11, "rounds alike", range(12, 14)),
        (15, "", range(15, 16)),
        (19, "tested elsewhere", range(21, 22)),
    ]


def test_kotlin_has_them_too():
    assert comments("A.kt", KOTLIN) == [(3, "only for debugging", range(4, 7)), (5, "never read", range(5, 6))]


@pytest.mark.parametrize(
    ("reason", "keys", "words"),
    [("", ["alive"], "gives no reason"), ("why", ["dead"], "is needless"), ("why", [], "has no mutant")],
)
def test_a_comment_that_accepts_nothing_is_pointed_out(reason, keys, words):
    results = pd.DataFrame({"key": ["alive", "dead"], "status": ["SURVIVED", "KILLED"]})
    useful = AcceptComment("A.java", 1, "why", ["alive", "dead"])

    (line,) = needless_comments([useful, AcceptComment("A.java", 7, reason, keys)], results, is_whole=True)

    assert line.startswith("A.java:7:")
    assert words in line
