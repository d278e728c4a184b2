import pytest

from pitbridge.since.edited_tests import edited_tests
from pitbridge.since.members import declarations_in

JAVA = """import org.junit.jupiter.api.Test;

class CartTest {
    private static final int PRICE = 5;
    private Cart cart;

    @BeforeEach void open() { cart = new Cart(); }

    @Test void adds() { check(PRICE); }

    @Test void empties() { cart.clear(); assertTrue(cart.isEmpty()); }

    @ParameterizedTest @MethodSource("sizes") void fits(int size) { cart.fit(size); }

    static int[] sizes() { return new int[] {1, 2}; }

    private void check(int total) { assertEquals(total, cart.total()); }

    @Nested class Gifts {
        @BeforeEach void wrap() { cart.wrap(); }
        @Test void isFree() { cart.gift(); }
    }
    // more
}
"""
KOTLIN = """class CartTest {
    private val cart = Cart()

    @Test
    fun `adds up`() {
        assertEquals(5, cart.total())
    }

    @Test fun empties() = assertTrue(cart.isEmpty())
    // more
}
"""
ALL = {"adds", "empties", "fits", "isFree"}


def after_edit(text, old, new, name="CartTest.java", users=()):
    assert old in text
    before, after = (declarations_in(each.encode(), name) for each in (text, text.replace(old, new)))
    return edited_tests(before, after, [declarations_in(each.encode(), name).members for each in users])


def methods(found):
    return {method for _, method in found.tests}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("// more", "@Test void added() { check(other()); } int other() { return 1; } @Mock Tax tax;", set()),
        ("// more", "@Nested class New { @BeforeEach void a() {} @Test void b() {} }", set()),
        ("{ check(PRICE); }", "{\n // Why.\n check( PRICE );\n}", set()),
        ("import org", "import java.util.List;\nimport org", set()),
        ("assertTrue(cart.isEmpty());", "", {"empties"}),
        ("@Test void empties", "@Disabled @Test void empties", {"empties"}),
        ("@Test void adds() { check(PRICE); }", "", {"adds"}),
        ("assertEquals(total, cart.total());", "cart.total();", {"adds"}),
        ("PRICE = 5", "PRICE = 0", {"adds"}),
        ("{1, 2}", "{1}", {"fits"}),
        ("cart.wrap();", "", {"isFree"}),
        ("new Cart()", "mock(Cart.class)", ALL),
        ("class CartTest", "@Disabled class CartTest", ALL),
        ("// more", "@BeforeEach void skip() { assumeTrue(false); }", ALL),
        ("// more", "@Rule public TestRule skip = new Skip();", ALL),
        ("// more", "@Override protected void verify() {}", ALL),
        ("// more", "@Override @Disabled @Test void inherited() {}", {"inherited"}),
        ("org.junit.jupiter.api.Test", "org.junit.Test", ALL - {"fits"}),
    ],
)
def test_only_tests_that_an_edit_can_weaken_are_brought_in(old, new, expected):
    assert methods(after_edit(JAVA, old, new)) == expected


@pytest.mark.parametrize(
    ("new", "may_cover_less"),
    [("cart.clear(); assertNotNull(cart);", False), ("if (false) cart.clear();", True), ("", True)],
)
def test_edit_that_only_adds_a_check_loses_no_coverage(new, may_cover_less):
    assert bool(after_edit(JAVA, "cart.clear();", new).lost_words) == may_cover_less


def test_deleted_test_names_the_class_of_the_field_that_it_used():
    assert "Cart" in after_edit(JAVA, "@Test void adds() { check(PRICE); }", "").lost_words


def test_public_methods_of_a_class_that_testng_marks_are_tests():
    text = "@Test public class CartTest { public void adds() { check(); } public void other() {} }"

    assert methods(after_edit(text, "check();", "")) == {"adds"}


def test_helper_in_another_file_brings_in_its_users_and_a_base_class_its_heirs():
    helper = "class Base { static void strict(int n) { assert n > 0; } @BeforeEach void open() { start(); } }"
    users = [
        "class A { @Test void uses() { Base.strict(1); } @Test void other() {} }",
        "class B extends Base { @Test void inherits() {} }",
    ]

    assert methods(after_edit(helper, "n > 0", "true", users=users)) == {"uses"}
    assert "inherits" in methods(after_edit(helper, "start();", "", users=users))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("    // more", "    @Test\n    fun added() {\n        check()\n    }\n\n    // more", set()),
        ("assertEquals(5, cart.total())", "cart.total()", {"adds up"}),
        ("= Cart()", "= mock()", {"adds up", "empties"}),
    ],
)
def test_kotlin_is_read_by_its_layout(old, new, expected):
    assert methods(after_edit(KOTLIN, old, new, "CartTest.kt")) == expected
