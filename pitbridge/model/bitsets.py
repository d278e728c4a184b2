"""Sets of small numbers: as the bits of an int to work with, and as bytes to store."""

from collections.abc import Iterable, Iterator


def bits(stored: bytes) -> int:
    return int.from_bytes(stored, "little")


def packed(numbers: int) -> bytes:
    return numbers.to_bytes((numbers.bit_length() + 7) // 8, "little")


def bits_of(numbers: Iterable[int]) -> int:
    return union(1 << number for number in numbers)


def union(sets: Iterable[int]) -> int:
    joined = 0
    for each in sets:
        joined |= each
    return joined


def members(numbers: int) -> Iterator[int]:
    while numbers:
        lowest = numbers & -numbers
        yield lowest.bit_length() - 1
        numbers ^= lowest
