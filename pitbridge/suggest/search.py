"""Looks for a way to run a template in which a check holds on the original and fails on a mutant."""

import time
from collections.abc import Collection
from dataclasses import dataclass

from msgspec.structs import replace

from pitbridge.model.observation import Observation, Variation
from pitbridge.suggest.checks import Check, checks_of
from pitbridge.suggest.observing import Case, Observers, Run
from pitbridge.suggest.seeds import Seed
from pitbridge.suggest.steadiness import Steadiness
from pitbridge.suggest.steps import Kind, words_in
from pitbridge.suggest.test_files import TestFile
from pitbridge.suggest.variations import Target, Variations
from pitbridge.syntax.tree import one_line, text_of
from pitbridge.text.names import enclosing_method

# The count is the usual limit, so that a result does not depend on the machine. The time is for slow tests.
MOST_VARIATIONS, SECONDS_PER_MUTANT = 600, 4.0
# A check that, with the code that it needs, costs no more ends the search.
# After a dearer one, a few more runs look for a better.
PLAIN_COST, MOST_RUNS_FOR_A_BETTER = 3.5, 60
# A dearer check, such as one of a long text, would be more of a burden than a test.
HIGHEST_COST = 8.0
COST_OF_A_NEW_INPUT, COST_OF_A_STEP, COST_OF_A_CHARACTER = 1.0, 0.3, 0.01
MOST_STEPS_OF_A_TEST = 12


@dataclass(frozen=True)
class Finding:
    case: Case
    variation: Variation
    check: Check
    # On the original.
    observation: Observation
    # The name of the method that holds the mutant.
    method: str
    # The seed's own run, with all its steps, shows the same. So an assertion in the seed will do.
    fits_the_seed: bool = False

    @property
    def file(self) -> TestFile:
        return self.case.template.seed.file


class Search:
    def __init__(self, here: Observers, elsewhere: Observers, steadiness: Steadiness, fixed: Collection[int]) -> None:
        """The inputs of the `fixed` tests are never changed, since they use files, ports or programs."""
        self._here, self._elsewhere, self._steadiness, self._fixed = here, elsewhere, steadiness, fixed
        self._originals: dict[tuple[Case, Variation], Run] = {}
        # What came of the last search, if it found nothing.
        self.was_infected = self.was_unsteady = False

    def find(self, target: Target) -> Finding | None:
        number, method = target.mutant["number"], enclosing_method(target.mutant["method"])
        best: tuple[float, Finding] | None = None
        self.was_unsteady = False
        deadline, runs_left = time.monotonic() + SECONDS_PER_MUTANT, MOST_VARIATIONS
        variations = Variations(target, self._watched, self._fixed)
        for case, variation in variations:
            # A run on one mutant is several times quicker than one that watches all, but only the latter is shared.
            run = self._here.run(case, variation, number) if variation.inputs else self._watched(case, variation)
            if number in run.infected:
                variations.infecting.add((case, variation))
                length = COST_OF_A_CHARACTER * _length_needed(case.template.seed, variation)
                price = COST_OF_A_NEW_INPUT * len(variation.inputs) + COST_OF_A_STEP * len(_kept(variation)) + length
                limit = best[0] - price if best else float("inf")
                if finding := self._best_at(case, variation, number, method, limit):
                    best = price + finding.check.cost(method), finding
                    is_plain = finding.check.cost(method) + length <= PLAIN_COST
                    runs_left = 0 if is_plain else min(runs_left, MOST_RUNS_FOR_A_BETTER)
            if (runs_left := runs_left - 1) < 0 or time.monotonic() > deadline:
                break
        self.was_infected = bool(variations.infecting)
        shortest = best and self._shortened(best[1], number)
        is_short = shortest and (shortest.fits_the_seed or len(_kept(shortest.variation)) <= MOST_STEPS_OF_A_TEST)
        return shortest if is_short else None

    def detected_by(self, finding: Finding, mutants: Collection[int]) -> list[int]:
        case, variation = finding.case, finding.variation
        infected = sorted(self._watched(case, variation).infected.intersection(mutants))
        return [each for each in infected if finding.check.fails_in(self._here.run(case, variation, each).observation)]

    def _best_at(self, case: Case, variation: Variation, mutant: int, method: str, limit: float) -> Finding | None:
        original = self._here.run(case, variation)
        checks = [each for each in checks_of(original.observation) if each.cost(method) < min(limit, HIGHEST_COST)]
        if not checks or not _can_be_written(case, variation, original.observation):
            return None
        mutated = self._here.run(case, variation, mutant).observation
        # A mutant that keeps the focus from being reached is better shown at the step where it throws.
        telling = [each for each in checks if mutated.has_arrived and each.fails_in(mutated)]
        if mutated.thrown:
            # Any check at all would then fail, so it must be one of the focus itself.
            focus = case.template.seed.steps[variation.focus]
            telling = [each for each in telling if each.variable in ("", focus.name)]
        if not telling:
            return None
        code = " ".join(text_of(case.template.seed.steps[each].node) for each in _kept(variation))
        again = [each.run(case, variation).observation for each in (self._here, self._elsewhere)]
        in_siblings = [self._here.run(Case(case.template, each), variation).observation for each in case.siblings]
        telling = [each for each in telling if all(map(each.holds_in, in_siblings))]
        steady = [
            each
            for each in telling
            if all(map(each.holds_in, again)) and self._steadiness.allows(each.expected, code, original.entered)
        ]
        if telling and not steady:
            self.was_unsteady = True
            # It may be an earlier step, which the check does not need, that reads the clock.
            steps = case.template.seed.steps[: variation.focus]
            bare = replace(variation, skipped=frozenset(each.number for each in steps if not each.name))
            return None if bare == variation else self._best_at(case, bare, mutant, method, limit)
        check = min(steady, key=lambda each: each.cost(method), default=None)
        return check and Finding(case, variation, check, original.observation, method)

    def _shortened(self, finding: Finding, mutant: int) -> Finding:
        """Without each step that neither the expected value nor the difference needs."""
        case, variation, check = finding.case, finding.variation, finding.check
        seed = case.template.seed
        whole = Variation(variation.focus)
        is_own = not variation.inputs and seed.steps[variation.focus].kind != Kind.MADE_UP
        fits = bool(check.variable) and is_own and self._tells(case, whole, check, mutant)
        words = {check.variable, check.expected.text if check.expected.kind == "same" else ""}
        for number in reversed(_kept(variation)[:-1]):
            shorter = replace(variation, skipped=variation.skipped | {number})
            if number not in declarations_needed(seed, shorter, words) and self._tells(case, shorter, check, mutant):
                variation = shorter
        observation = self._here.run(case, variation).observation
        # A variable whose declaration is now left out is null, which says nothing of the type of what replaces it.
        replaced = {
            slot: finding.observation.inputs[slot] for slot, _ in variation.inputs if slot in finding.observation.inputs
        }
        observation = replace(observation, inputs=observation.inputs | replaced)
        return Finding(case, variation, check, observation, finding.method, fits)

    def _tells(self, case: Case, variation: Variation, check: Check, mutant: int) -> bool:
        if not check.holds_in(self._here.run(case, variation).observation):
            return False
        mutated = self._here.run(case, variation, mutant).observation
        return mutated.has_arrived and check.fails_in(mutated)

    def _watched(self, case: Case, variation: Variation) -> Run:
        if (case, variation) not in self._originals:
            self._originals[case, variation] = self._here.run(case, variation, watches_all=True)
        return self._originals[case, variation]


def declarations_needed(seed: Seed, variation: Variation, words: set[str]) -> set[int]:
    """The steps that declare these variables, or any that the steps which run still use."""
    slots = [seed.slots[slot] for slot, _ in variation.inputs]
    running = (each for each in seed.steps[: variation.focus + 1] if each.number not in variation.skipped)
    used = {
        word
        for step in running
        for word in words_in(step.node, [each.node.id for each in slots if each.step == step.number])
    }
    return {each.number for each in seed.steps[: variation.focus] if each.name in used | words and each.name}


def _length_needed(seed: Seed, variation: Variation) -> int:
    """In characters, of the focus and the declarations that it uses."""
    others = frozenset(each.number for each in seed.steps[: variation.focus] if not each.name)
    needed = declarations_needed(seed, replace(variation, skipped=variation.skipped | others), set())
    return sum(len(one_line(seed.steps[each].node)) for each in {*needed, variation.focus})


def _kept(variation: Variation) -> list[int]:
    return [each for each in range(variation.focus + 1) if each not in variation.skipped]


def _can_be_written(case: Case, variation: Variation, observation: Observation) -> bool:
    """A new test declares the parameters of its seed as variables, so their values must have literals."""
    seed = case.template.seed
    needed, replaced = declarations_needed(seed, variation, set()), dict(variation.inputs)
    slots = (each.number for each in seed.slots if seed.steps[each.step].kind == Kind.PARAMETER and each.step in needed)
    return all(each in replaced or observation.inputs[each].kind != "object" for each in slots)
