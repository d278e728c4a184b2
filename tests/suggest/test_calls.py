"""The calls that are made up for a seed, and the names of the tests that they become."""

import pytest

from pitbridge.model.listing import GET_FIELD, PUT_FIELD, Instruction, Method
from pitbridge.model.observation import View
from pitbridge.suggest import test_files
from pitbridge.suggest.calls import Subject, made_up_calls
from pitbridge.suggest.checks import MESSAGE, THROWS, Check
from pitbridge.suggest.naming import name_for
from pitbridge.suggest.seeds import Seed
from pitbridge.suggest.steps import Kind

PUBLIC, PRIVATE, STATIC = 1, 2, 8
SOURCE = """class CartTest {
    private Basket spare;

    void addsUp() {
        Cart cart = new Cart("Ann");
        Item item = new Item("tea", 3);
        assertEquals(3, cart.total(item));
    }

    void other(String name) {
        use(new Coupon(name), new Coupon("TEN", 10), Currency.EUR);
    }
}
"""


@pytest.fixture
def seed(tmp_path):
    (tmp_path / "CartTest.java").write_text(SOURCE, "utf-8")
    file = test_files.TestFile(tmp_path, "CartTest.java", 0, "utf-8")
    return Seed(file, file.source.methods_named("addsUp")[0])


def method(name, descriptor, access=PUBLIC):
    return Method(name, descriptor, [], [], access)


@pytest.mark.parametrize(
    ("subject", "call"),
    [
        (method("add", "(Lshop/Item;IZ)V"), "cart.add(item, 1, true)"),
        (method("add", "(Lshop/Coupon;Lshop/Currency;)V"), 'cart.add(new Coupon("TEN", 10), Currency.EUR)'),
        (method("add", "([I[Lshop/Item;Lshop/Clock;)V"), "cart.add(new int[] {1}, new Item[0], null)"),
        (method("of", "(Ljava/lang/String;)Lshop/Cart;", STATIC), 'Cart.of("Ann")'),
        (method("<init>", "(J)V"), "new Cart(1L)"),
    ],
)
def test_arguments_come_from_the_seed_or_else_from_its_file(seed, subject, call):
    assert made_up_calls(seed, Subject(subject, "Cart", {"Cart"}, [])).others[0] == call


def test_private_method_is_reached_only_by_the_seeds_own_calls_after_an_action(seed):
    check, clear = method("check", "()V", PRIVATE), method("clear", "()V")

    calls = made_up_calls(seed, Subject(check, "Cart", {"Cart"}, [check, clear]))

    assert calls == (["cart.close()", "cart.clear()"], ["cart.total(item)"])


def test_getter_is_tried_after_its_setter_and_on_new_objects(seed):
    getter = Method("isGift", "()Z", [Instruction(0, GET_FIELD, 1, [], "gift")], [], PUBLIC)
    setter = Method("wrap", "(Z)V", [Instruction(0, PUT_FIELD, 1, [], "gift")], [], PUBLIC)
    other = Method("limit", "(I)V", [Instruction(0, PUT_FIELD, 1, [], "most")], [], PUBLIC)
    constructors = [method("<init>", each) for each in ("(IZ)V", "(I)V", "()V", "(IZLshop/Clock;)V")]

    calls = made_up_calls(seed, Subject(getter, "Cart", {"Cart"}, [getter, setter, other, *constructors]))

    assert calls.actions == ["cart.wrap(true)", "cart.close()"]
    assert calls.others[:3] == ["cart.isGift()", "new Cart().isGift()", "new Cart(1, true).isGift()"]


def test_field_of_a_supertype_may_hold_the_object(seed):
    calls = made_up_calls(seed, Subject(method("weight", "()I"), "Crate", {"Crate", "Basket"}, []))

    assert calls.others == ["spare.weight()"]


def test_made_up_calls_follow_the_seeds_own_steps_in_a_copy(seed):
    longer = seed.with_calls(["cart.clear()", "cart.(", "cart.add(2)"])

    assert [each.kind for each in longer.steps[len(seed.steps) :]] == [Kind.MADE_UP] * 2
    assert len(longer.slots) == len(seed.slots) + 1


@pytest.mark.parametrize(
    ("expected", "changed", "after", "name"),
    [
        (View("string", "small"), View("string", "box-57"), "", "sizeReturnsSmallForBox57"),
        (View("string", "a <b>"), View("string", "x\\y"), "", "sizeReturnsTextForOtherText"),
        (View(MESSAGE, "Negative weight: -1"), None, "", "sizeReportsNegativeWeight"),
        (View(MESSAGE, "Unknown unit of 'x'"), View("string", "x"), "", "sizeReportsUnknownUnit"),
        (View(THROWS, type="a.ClosedException"), None, "close", "sizeThrowsClosedExceptionAfterClose"),
    ],
)
def test_name_says_the_value_and_the_input_where_they_read_as_words(expected, changed, after, name):
    assert name_for("addsUp", "cart.size", Check("", expected), changed, after, ()) == name
