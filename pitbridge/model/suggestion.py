"""An addition to the tests that has been shown to detect survivors."""

from msgspec import Struct


class Suggestion(Struct, frozen=True):
    # Such as `CartTest.totalIs90`.
    test: str
    # From the project's folder.
    path: str
    # Otherwise it is an assertion for a test that is there.
    is_new_test: bool
    # Without the indentation that its lines share.
    code: str
    # What it says of today's code, for the user to check. For instance "`cart.total()` is 90".
    expected: str
    # The keys of the mutants that fail it.
    kills: list[str]
