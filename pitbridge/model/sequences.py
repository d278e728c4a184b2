"""Orders of things that several layers need."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import TypeVar

T = TypeVar("T")


def interleaved(sources: Iterable[Iterable[T]]) -> Iterator[T]:
    """The first of each, then the second of each, and so on. None is left out."""
    return (each for row in zip_longest(*sources) for each in row if each is not None)
