"""Replays pitbridge's sampling on known verdicts, and prints a table of errors, intervals or decisions.

DATA holds stock-pit/PROJECT.xml.gz, which is PIT's mutations.xml, and basarat-2021/PROJECT.csv.gz, which is the
characteristic_complete.csv of the repository Rbasarat/thesis-mutation-testing. The thesis's sixth project,
google-auto-service, is left out because no test covers any of its mutants. Each EXPORT is the output folder of
`pitbridge export`, named for its project.

Every project is judged with a risk model that was learnt without it.
"""

from __future__ import annotations

import argparse

from accuracy_changes import changes
from accuracy_data import add_data_arguments, load_subjects
from accuracy_estimates import extremes, groups, margins, shares
from accuracy_gate import gate
from accuracy_survivors import survivors
from accuracy_trial import Trial, print_table
from accuracy_unfinished import unfinished

from pitbridge.selection.options import Method

# With the usual number of draws. The slower ones go through the public functions, one draw at a time.
STUDIES = {
    "shares": (shares, 10_000),
    "margins": (margins, 10_000),
    "extremes": (extremes, 10_000),
    "unfinished": (unfinished, 4_000),
    "gate": (gate, 2_000),
    "survivors": (survivors, 10),
    "groups": (groups, 100),
    "changes": (changes, 300),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=STUDIES)
    add_data_arguments(parser)
    parser.add_argument("--draws", type=int, help="how many seeds to replay")
    parser.add_argument("--method", type=Method, action="append", help="default: balanced")
    parser.add_argument("--subject", action="append", help="judge only this one; the others still teach the risk model")
    arguments = parser.parse_args()
    study, usual_draws = STUDIES[arguments.study]
    subjects = load_subjects(arguments.data, arguments.exports)
    seeds = range(1, 1 + (arguments.draws or usual_draws))
    for method in arguments.method or [Method.BALANCED]:
        trials = [
            Trial(subject, subjects, method, seeds)
            for subject in subjects
            if not arguments.subject or subject.name in arguments.subject
        ]
        print(f"\n{arguments.study}, {method}, {len(seeds):,} draws\n")
        print_table(study(trials))


if __name__ == "__main__":
    main()
