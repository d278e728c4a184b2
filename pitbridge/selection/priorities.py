"""Each mutant's priority in the draw: a hash of seed and key, so that an edit elsewhere leaves it unchanged."""

from collections.abc import Iterable

import numpy as np

from pitbridge.model.arrays import Hashes


def priorities(keys: Iterable[str], seeds: Iterable[int]) -> Hashes:
    """One row for each seed and one column for each key of 16 hexadecimal digits. The lowest priorities are drawn."""
    numbers = np.frombuffer(bytes.fromhex("".join(keys)), dtype=">u8").astype(np.uint64)
    salts = _scramble(np.array([seed % 2**64 for seed in seeds], dtype=np.uint64))
    return _scramble(numbers ^ salts[:, None])


def _scramble(numbers: Hashes) -> Hashes:
    """SplitMix64's output function. It is written out because NumPy's generators cannot be keyed by element."""
    mixed: Hashes = numbers + np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(factor)
    mixed ^= mixed >> np.uint64(31)
    return mixed
