"""Names each setting of a build that pitbridge does not follow."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

# For a setting that both build tools have.
NO_SECOND_TRY = "pitbridge gives no second try: a test that fails now and then is flaky, and kills nothing."


class Consequence(NamedTuple):
    # What the user should know.
    text: str
    # Values that need no note, besides an empty one. They are spelt in lower case.
    harmless: Collection[str] = ("0", "false")


@dataclass(frozen=True)
class Parameters:
    """All parameters of a plugin or a task."""

    honoured: str
    # They change no verdict. Like `honoured`, these are names with spaces between.
    harmless: str
    noted: Mapping[str, Consequence]

    def notes(self, owner: str, values: Mapping[str, Any], configured: Collection[str]) -> Iterator[str]:
        """`configured` are the names that the project itself sets."""
        known = {*self.honoured.split(), *self.harmless.split()}
        for name, value in values.items():
            if value in (None, "", [], {}) or name in known:
                continue
            if name not in self.noted:
                if name in configured:
                    yield f"The build sets {owner}'s {name}, which pitbridge does not know and ignores."
            elif str(value).lower() not in self.noted[name].harmless:
                yield f"The build sets {owner}'s {name}. {self.noted[name].text}"
