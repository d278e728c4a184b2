"""What Observer.java is asked for, and what it reports, for one run of a template."""

from msgspec import Struct

PRIMITIVES = ("boolean", "char", "byte", "short", "int", "long", "float", "double")
# In a view's path, between a mock and the name of its method.
CALLED = "#"


class View(Struct, frozen=True, rename="camel"):
    """A value as a test could write it."""

    # A primitive type, "string", "null", "enum", "class", "list" or "array"; "parsed" or "constructed" for a JDK value
    # that is made from its text; "same" for the object of the variable in `text`; "calls" for `text` calls of a mock,
    # the first with the arguments in `items`; "object" for any other; and "failure" for a method that threw.
    kind: str
    text: str = ""
    # With its package. For an array, that of its elements.
    type: str = ""
    is_boxed: bool = False
    items: tuple["View", ...] = ()
    # For an input that is an enum constant: the names of all.
    choices: tuple[str, ...] = ()


class Variation(Struct, frozen=True):
    """How a template is run. Steps and inputs are known by their numbers."""

    # The last step.
    focus: int
    skipped: frozenset[int] = frozenset()
    # Each with the text of its new value, or with None for null.
    inputs: tuple[tuple[int, str | None], ...] = ()


class Observation(Struct, frozen=True, rename="camel"):
    # The focus was run, whether or not it threw.
    has_arrived: bool = False
    # What the focus threw: its class and then its superclasses. One that a test cannot name is empty.
    thrown: tuple[str, ...] = ()
    message: str | None = None
    # The exception is none that the code means to throw, as for a null that it does not check.
    is_accident: bool = False
    # By the expression that gives each. That of the focus's own value is empty, and begins those of its parts.
    views: dict[str, View] = {}
    # As the test gave them.
    inputs: dict[int, View] = {}
