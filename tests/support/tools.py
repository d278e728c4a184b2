"""Programs that some tests need, and pitbridge itself does not."""

import os
from typing import NoReturn

import pytest


def lacking(advice: str) -> NoReturn:
    """Skip the test, or fail it where every test is meant to run."""
    if os.environ.get("PITBRIDGE_REQUIRE_TOOLS"):
        pytest.fail(advice)
    pytest.skip(advice)
