import json
from collections.abc import Callable

import pytest


@pytest.fixture(scope="session")
def published_schema(readers) -> Callable[[str], dict[str, object]]:
    return lambda path: json.loads((readers / "node_modules" / path).read_text(encoding="utf-8"))
