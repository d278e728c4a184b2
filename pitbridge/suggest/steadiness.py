"""Tells values that a test may rely on from those that vary with the clock, the machine or chance."""

import getpass
import re
import tempfile
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from pitbridge.model.bitsets import bits
from pitbridge.model.code import footprint_parts
from pitbridge.model.observation import View
from pitbridge.store.export import Export

_CLOCK_IN_SOURCE = re.compile(r"\bnow\(|Now\(|currentTimeMillis|nanoTime|new Date\(\)|Calendar\.getInstance|[rR]andom")
_CLOCK_CALLS = ("now", "dateNow", "currentTimeMillis", "nanoTime", "randomUUID", "random")
_IDENTITY_HASH = re.compile(r"\w@[0-9a-f]{1,8}\b(?!\.)")


class Steadiness:
    """It knows the signs. A second JVM, in which much is different, must then give the same value."""

    def __init__(self, export: Export, project: Path) -> None:
        secrets = [value for suite in export.woven.build.suites for value in suite.secrets.values() if len(value) > 3]
        places = [str(project), str(Path.home()), tempfile.gettempdir(), f"/{getpass.getuser()}"]
        self._signs = [*secrets, *(each for each in places if len(each) > 2), str(date.today().year)]
        self._clock_readers = sum(1 << bit for bit in _clock_readers(export))

    def allows(self, value: View, code: str, entered: bytes) -> bool:
        """`code` is that of the test, and `entered` has a bit for each method that it ran."""
        texts = [value.text, *(each.text for each in value.items)]
        if any(sign in text for sign in self._signs for text in texts) or any(map(_IDENTITY_HASH.search, texts)):
            return False
        # Even a hash code that repeats is promised to nobody.
        may_vary = _CLOCK_IN_SOURCE.search(code) or bits(entered) & self._clock_readers or "hashCode(" in code
        return not may_vary or value.kind in ("same", "object", "null", "throws", "completes")


def _clock_readers(export: Export) -> Iterator[int]:
    for bit, (module, owner, method) in enumerate(footprint_parts(export.woven.code)):
        listed = method and export.listings.method(module, owner.name, method.name, method.descriptor)
        if listed and any(
            each.name in _CLOCK_CALLS or (each.owner, each.descriptor) == ("java/util/Date", "()V")
            for each in listed.code
        ):
            yield bit
