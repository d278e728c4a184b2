"""What faults typically leave behind: an exception, a bad value, broken punctuation, or a word gone missing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from pitbridge.triage.executions import Executions
from pitbridge.triage.methods.clues.clue import LARGEST_CHANCE, Clue
from pitbridge.triage.methods.tokens import NUMBER
from pitbridge.triage.wording import quoted

_EXCEPTION = re.compile(r"\b(?:[A-Z]\w*)?(?:Exception|Error)\b")
# Programs seldom throw these on purpose. Their share of the executions is multiplied by CRASH_RARITY, so they weigh
# more than other exceptions, and remain clues however many executions have them.
_CRASH = re.compile("NullPointer|OutOfBounds|ClassCast|Arithmetic|NegativeArray|StackOverflow|ConcurrentMod|NoSuchElem")
CRASH_RARITY = 0.01
# A token is a word, a number or a punctuation mark. Words with digits are mostly ids, so they count as numbers.
# Every character beyond ASCII counts as a letter, because \w would split words at the vowel signs of Indic scripts.
_TOKEN = re.compile(rf"([A-Za-z_\x80-\U0010ffff]++(?!\d))|({NUMBER}|\w)\w*|([^\w \r])")
_BAD_VALUES = {"null", "nil", "None", "undefined", "NaN", "nan", "Infinity", "a negative number"}


def exceptions(executions: Executions) -> Iterator[Clue]:
    """A clue for each rare exception that an output names, or that the program throws, even if it catches it."""
    holders: defaultdict[str, set[int]] = defaultdict(set)
    for execution, output in enumerate(executions.outputs):
        for name in _EXCEPTION.findall(output):
            if name not in executions.inputs[execution]:
                holders[name].add(execution)
    columns = executions.predicates.matrix.tocsc()
    for column, predicate in enumerate(executions.predicates.names):
        if (name := predicate.partition(" throws ")[2])[:1].isupper():
            holders[name].update(columns[:, [column]].indices.tolist())
    for name, own in holders.items():
        rarity = CRASH_RARITY if _CRASH.search(name) else 1
        yield from _rare({f"It runs into {name}": sorted(own)}, len(executions), rarity)


def output_symptoms(executions: Executions) -> list[Iterator[Clue]]:
    """Four kinds of clue, found together so that each text is split into tokens only once.

    In order: bad values that the input lacks, or no output at all; punctuation in a place where no input has it;
    parts of the input that the output lacks, though other outputs repeat them; and rare words that the input lacks.
    """
    values: defaultdict[str, list[int]] = defaultdict(list)
    pairs: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    lost: defaultdict[str, list[int]] = defaultdict(list)
    added: defaultdict[str, list[int]] = defaultdict(list)
    given_pairs: set[tuple[str, str]] = set()
    repeated: set[str] = set()
    for execution, texts in enumerate(zip(executions.inputs, executions.outputs, strict=True)):
        given, got = map(_tokens, texts)
        given_pairs.update(_shapes(given))
        repeated.update(kept := set(given) & set(got))
        new = [token for token in got if token not in kept]
        for value in dict.fromkeys(_bad_values(new) if got else ["It has no output"]):
            values[value].append(execution)
        for pair in _shapes(got):
            pairs[pair].append(execution)
        for token in sorted(set(given) - kept):
            lost[token].append(execution)
        for token in dict.fromkeys(filter(_is_word, new)):
            added[token].append(execution)
    punctuation = {
        f"Its output has {_shown(pair[0])} and then {_shown(pair[1])}, as no input has": own
        for pair, own in pairs.items()
        if pair not in given_pairs and min(map(len, pair)) == 1
    }
    losses = {
        f"Its output lacks {_shown(token)}, which others repeat from their input": own
        for token, own in lost.items()
        if token in repeated
    }
    words = {f"Unlike its input, its output has {quoted(word)}": own for word, own in added.items()}
    return [_rare(kind, len(executions)) for kind in (values, punctuation, losses, words)]


def _rare(holders: Mapping[str, list[int]], executions: int, rarity: float = 1) -> Iterator[Clue]:
    for symptom, own in holders.items():
        if 0 < (chance := rarity * len(own) / executions) <= LARGEST_CHANCE:
            yield Clue(np.array(own), chance, f"{symptom}. Seen in {len(own):,} of {executions:,} executions.")


def _tokens(text: str) -> list[str]:
    """The text's words and marks, with a description in place of each number. Only descriptions contain a space."""
    return [
        word or mark or ("a negative number" if number[0] == "-" else "a number")
        for word, number, mark in _TOKEN.findall(text)
    ]


def _shapes(tokens: list[str]) -> dict[tuple[str, str], None]:
    return dict.fromkeys(pairwise("a word" if _is_word(each) else each for each in tokens))


def _bad_values(tokens: list[str]) -> Iterator[str]:
    before = ""
    for token in tokens:
        if token in _BAD_VALUES:
            yield f"Unlike its input, its output has {_shown(token)}{before and f' after {quoted(before)}'}"
        elif _is_word(token):
            before = token


def _is_word(token: str) -> bool:
    return (token.isidentifier() or not token.isascii()) and token not in _BAD_VALUES


def _shown(token: str) -> str:
    return {"\n": "a line break", "\t": "a tab"}.get(token, token if " " in token else quoted(token))
