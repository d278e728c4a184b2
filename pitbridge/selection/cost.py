"""How many more mutants are cheap enough to run just for the exact score.

Their time is reckoned from counts and not measured, so that every machine comes to the same plan.
"""

from pitbridge.model.mutants import MutantTable

# Of one worker, over all the mutants that the exact score adds.
CHEAP_SECONDS = 3.0
# Most of a mutant's time is its share of the few that loop until they are stopped.
SECONDS_OF_A_MUTANT = 0.01
SECONDS_OF_A_TEST, SECONDS_OF_A_TURN = 0.0005, 1e-8
# About this share of the mutants survive, and so run all the tests that they infect.
SURVIVING_SHARE = 0.15


def cheap_count(covered: MutantTable) -> int:
    if not len(covered):
        return 0
    all_tests = SECONDS_OF_A_TEST * covered["infecting_tests"].mean() + SECONDS_OF_A_TURN * covered["steps"].mean()
    # In steps of 50, so that tests whose turns vary a little seldom change the plan.
    return 50 * round(CHEAP_SECONDS / (SECONDS_OF_A_MUTANT + SURVIVING_SHARE * float(all_tests)) / 50)
