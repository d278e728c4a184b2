"""Digests that give no secret away, and the masking of secrets in what tests report."""

import hmac
import os
import re
import secrets
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from platformdirs import user_state_path
from rapidfuzz.distance import Prefix

KEY_VARIABLE = "PITBRIDGE_KEY"
MASK = "***"
SECRET_NAME = re.compile(r"(?i)pass|pw\b|secret|token|key|credential|auth(?!or)")
# A shorter value, such as "test", is part of too many texts that do not come from it.
SHORTEST_MASKED, SHORTEST_MASKED_BY_NAME = 8, 4
# A text may have been cut off in the middle of a secret. This much of its start is masked too.
_START = 12
_KEY_OF_THIS_PROCESS = secrets.token_bytes()


def keyed_digest(texts: Iterable[str]) -> str:
    """With a plain digest, anyone could try passwords against it. The key is never in the output folder."""
    return hmac.digest(_key(), os.fsencode("\n".join(texts)), "sha256").hex()[:32]


def _key() -> bytes:
    if given := os.environ.get(KEY_VARIABLE):
        return os.fsencode(given)
    try:
        file = user_state_path("pitbridge", appauthor=False, ensure_exists=True) / "key"
        if not file.exists():
            # Only its owner can read a temporary file.
            with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
                draft.write(secrets.token_bytes())
            Path(draft.name).replace(file)
        return file.read_bytes()
    except OSError:
        # The next run then takes every such value for changed, which costs only time.
        return _KEY_OF_THIS_PROCESS


class Mask:
    def __init__(self, withheld: Mapping[str, str], digest_key: str = "") -> None:
        """Besides the `withheld` values, it hides each environment variable that is named like a secret."""
        self._digest_key = digest_key.encode()
        named = (value for name, value in (*withheld.items(), *os.environ.items()) if SECRET_NAME.search(name))
        values = {each for each in named if len(each) >= SHORTEST_MASKED_BY_NAME and each not in ("true", "false")}
        values.update(each for each in withheld.values() if len(each) >= SHORTEST_MASKED)
        self._secrets = sorted((each for each in values if not Path(each).is_absolute()), key=len, reverse=True)

    def __call__(self, text: str) -> str:
        for secret in self._secrets:
            place = 0
            while (start := text.find(secret[:_START], place)) >= 0:
                length = Prefix.similarity(secret, text[start : start + len(secret)])
                text, place = text[:start] + MASK + text[start + length :], start + len(MASK)
        return text

    def digest(self, plain: int) -> int:
        """A test may put a password into a static field. 0 stays 0, since it stands for the state before any test."""
        if not (plain and self._digest_key):
            return plain
        return int.from_bytes(hmac.digest(self._digest_key, str(plain).encode(), "sha256")[:8], signed=True)
