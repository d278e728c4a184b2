"""Reads the values of options as people type them."""

import re

from pitbridge.build_tools.patterns import pit_globs
from pitbridge.commands.request import Shard
from pitbridge.runtime.errors import UsageError

_NUMBER = r"\d+(?:[.,]\d+)?|\.\d+"
_SECONDS_BY_UNIT = {"s": 1, "m": 60, "h": 3600}
_DURATION_PART = re.compile(rf"({_NUMBER})\s*(h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)\s*")
MOST_SHARDS = 10_000


def share(text: str, option: str = "--share") -> float:
    found = re.fullmatch(rf"\s*({_NUMBER})\s*%\s*", text)
    if not found or not 0 < _number(found[1]) <= 100:
        raise UsageError(f"{option} is {text!r}", "Give a share above 0% and up to 100%, with its sign, such as 25%.")
    return _number(found[1]) / 100


def points(text: str, option: str) -> float:
    found = re.fullmatch(rf"\s*({_NUMBER})\s*%?\s*", text)
    if not found:
        raise UsageError(f"{option} is {text!r}", "Give a number of percentage points, such as 2 or 80.")
    return _number(found[1])


def threshold(text: str, option: str) -> float:
    if (found := points(text, option)) > 100:
        raise UsageError(f"the gate's threshold is {found:g}, in {option}", "Give a score from 0 to 100.")
    return found


def named_threshold(text: str) -> tuple[str, float]:
    name, _, limit = text.rpartition("=")
    if not (name := name.strip().removesuffix(".*")):
        next_step = "Give a module or a package with its threshold, such as com.acme.billing=90."
        raise UsageError(f"--fail-under-in is {text!r}", next_step)
    return name, threshold(limit, f"--fail-under-in {name}")


def seconds(text: str) -> float:
    spelt = text.strip().lower()
    total = sum(_number(amount) * _SECONDS_BY_UNIT[unit[0]] for amount, unit in _DURATION_PART.findall(spelt))
    if _DURATION_PART.sub("", spelt) or total <= 0:
        raise UsageError(f"--budget is {text!r}", "Give a time with its unit, such as 90s, 5m or 1h30m.")
    return float(total)


def shard(text: str) -> Shard:
    found = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]) <= MOST_SHARDS:
        raise UsageError(
            f"--shard is {text!r}", f"Give K/N, such as 2/8, with K from 1 to N and N up to {MOST_SHARDS}."
        )
    return Shard(int(found[1]), int(found[2]))


def names(texts: tuple[str, ...]) -> tuple[str, ...]:
    """An option may be repeated, or hold several names with commas between. A regular expression keeps its commas."""
    split = (name for text in texts for name in ([text] if text.startswith("~") else text.split(",")))
    return tuple(name.strip() for name in split if name.strip())


def globs(texts: tuple[str, ...]) -> tuple[str, ...]:
    """A bad one is refused before the build."""
    pit_globs(names(texts))
    return names(texts)


def packages(texts: tuple[str, ...]) -> tuple[str, ...]:
    """PIT matches these by their start, and takes no pattern."""
    for name in names(texts):
        if not re.fullmatch(r"[\w$]+(\.[\w$]+)*\.?\**", name):
            raise UsageError(f"--avoid-calls-to is {name!r}", "Give a package or a class, such as com.acme.audit.")
    return names(texts)


def _number(text: str) -> float:
    return float(text.replace(",", "."))
