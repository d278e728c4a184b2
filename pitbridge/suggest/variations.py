"""The ways to run a survivor's templates, in the order in which they are tried."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from pitbridge.model.mutants import Mutant
from pitbridge.model.observation import Variation
from pitbridge.model.sequences import interleaved
from pitbridge.suggest.calls import Calls
from pitbridge.suggest.inputs import Hints, numbers_in, values_for
from pitbridge.suggest.observing import Case, Run
from pitbridge.suggest.steps import Kind, Step
from pitbridge.syntax.tree import text_of
from pitbridge.text.names import enclosing_method

# Of one seed: the steps that are tried as they are, and those that are tried with other inputs.
MOST_PLAIN_FOCUSES, MOST_FOCUSES_OF_A_CASE = 16, 4
# Of the new inputs that make the mutant differ unseen, this many are tried with later steps and with a second input.
MOST_LEADS = 3

Try = tuple[Case, Variation]


@dataclass(frozen=True)
class Target:
    mutant: Mutant
    # Each with the calls that were made up for this mutant.
    cases: Mapping[Case, Calls]
    # Numbers in the mutant's method.
    constants: list[int]
    # Other mutants of its method. A run that reaches one of them comes near it.
    neighbours: frozenset[int]


class Variations:
    def __init__(self, target: Target, watched: Callable[[Case, Variation], Run], fixed: Collection[int]) -> None:
        """`watched` runs one on the original. The inputs of the `fixed` tests are never changed."""
        self._target, self._watched, self._fixed = target, watched, fixed
        # The caller adds each try in which the mutant differs, before it asks for the next.
        self.infecting: set[Try] = set()

    def __iter__(self) -> Iterator[Try]:
        leads: list[Try] = []
        for case, variation in self._with_at_most_one_input():
            yield case, variation
            unchanged = replace(variation, inputs=())
            if (
                (case, variation) in self.infecting
                and (case, unchanged) not in self.infecting
                and len(leads) < MOST_LEADS
            ):
                leads.append((case, variation))
                yield from self._with_later_focuses(case, variation)
        yield from interleaved(self._with_other_inputs(*each) for each in leads)

    def _with_at_most_one_input(self) -> Iterator[Try]:
        """First each step as it is, and then after an action. Then those near the mutant, with one input changed."""
        cases = self._target.cases
        plain = [[(case, variation) for variation in self._plain(case)] for case in cases]
        prepared = [list(self._after_actions(case)) for case in cases]
        yield from chain(*plain, interleaved(prepared))
        # An action without an input gives nothing new to vary.
        setting = [[each for each in own if _has_made_up_input_before(*each)] for own in prepared]
        near = [list(filter(self._comes_near, own)) for own in (*plain, *setting)]
        chosen = list(interleaved(own[:MOST_FOCUSES_OF_A_CASE] for own in near))
        # Those that reach the mutant itself come first.
        chosen.sort(key=lambda each: self._target.mutant["number"] not in self._watched(*each).reached)
        yield from interleaved(self._with_other_inputs(*each) for each in chosen if each[0].test not in self._fixed)

    def _comes_near(self, one: Try) -> bool:
        run = self._watched(*one)
        return run.observation.has_arrived and not self._target.neighbours.isdisjoint(run.reached)

    def _plain(self, case: Case) -> list[Variation]:
        """One for each step. Of steps that differ only in literals, two will do."""
        calls, method = self._target.cases[case], re.escape(enclosing_method(self._target.mutant["method"]))
        own = (each for each in case.template.seed.steps if each.kind not in (Kind.PARAMETER, Kind.MADE_UP))
        shapes: dict[str, int] = {}
        chosen = []
        for step in (*own, *_made_up(case, [*calls.actions, *calls.others])):
            shape = re.sub(r'"(\\.|[^"\\])*"|\b\d[\w.]*', "", text_of(step.node))
            shapes[shape] = shapes.get(shape, 0) + 1
            names_method = re.search(rf"\b{method}\(", shape)
            calls_anything = step.node.type == "method_invocation"
            chosen.append((shapes[shape] > 2, not names_method, not calls_anything, step.number))
        return [_up_to(case, focus) for *_, focus in sorted(chosen)[:MOST_PLAIN_FOCUSES]]

    def _after_actions(self, case: Case) -> Iterator[Try]:
        """A check may matter only once its object has been closed, reset or given another value."""
        calls = self._target.cases[case]
        for action in _made_up(case, calls.actions):
            for focus in (each.number for each in _made_up(case, calls.others) if each.number > action.number):
                yield case, Variation(focus, _up_to(case, focus).skipped - {action.number})

    def _with_other_inputs(self, case: Case, variation: Variation) -> Iterator[Try]:
        observation = self._watched(case, variation).observation
        hints = Hints(self._target.constants, numbers_in(observation))
        unchanged = observation.inputs.keys() - dict(variation.inputs).keys()
        slots = sorted(sorted(unchanged), key=lambda slot: -case.template.seed.slots[slot].step)
        values = ([(slot, value) for value in values_for(observation.inputs[slot], hints)] for slot in slots)
        yield from ((case, replace(variation, inputs=(*variation.inputs, each))) for each in interleaved(values))

    def _with_later_focuses(self, case: Case, variation: Variation) -> Iterator[Try]:
        """A later step of the seed may show what a new input has left in an object."""
        changed = {case.template.seed.slots[slot].step for slot, _ in variation.inputs}
        later = [each for each in self._plain(case) if each.focus > variation.focus]
        for each in later[:MOST_FOCUSES_OF_A_CASE]:
            yield case, Variation(each.focus, each.skipped - changed, variation.inputs)


def _made_up(case: Case, calls: Collection[str]) -> list[Step]:
    own = (each for each in case.template.seed.steps if each.kind == Kind.MADE_UP and text_of(each.node) in calls)
    return list(filter(case.template.runs, own))


def _has_made_up_input_before(case: Case, variation: Variation) -> bool:
    seed = case.template.seed
    earlier = (each.step for each in seed.slots if each.step < variation.focus and each.step not in variation.skipped)
    return any(seed.steps[each].kind == Kind.MADE_UP for each in earlier)


def _up_to(case: Case, focus: int) -> Variation:
    """Without the earlier calls that were only checked or made up."""
    earlier = case.template.seed.steps[:focus]
    return Variation(focus, frozenset(each.number for each in earlier if each.kind in (Kind.CHECKED, Kind.MADE_UP)))
