"""Reproduces Tables 7.1 to 7.7 of Basarat (2021) on its published mutants, and sets pitbridge beside them.

"As its code" imitates the thesis's program: uncovered mutants are clustered too, every name and the mutant's id are
numbered alphabetically, and nothing is scaled. pitbridge's share is of covered mutants, and its cluster accuracy leaves
out the uncovered ones. The thesis accepts a method if at most 5% of its draws miss the full score by over 5 points.

Ward: the imitation gives the published accuracies crosswise. With the Levenshtein distance it gives those of Tables 7.4
to 7.6, and without it those of Tables 7.1 to 7.3, so the thesis seems to have swapped them.

Fuzzy c-means: the scores of Table 7.7 lie far from the full score. They are what comes out if the labels of the
shuffled, held-out fifth go to the first rows of the table, and only those rows are scored. The imitation does that.
pitbridge's own `fcm` centres on the full score. It finds fewer clusters, because it leaves out uncovered mutants and
the id, and scales logarithms. On the thesis's encoding, its subtractive clustering finds the published numbers.
"""

from __future__ import annotations

import argparse
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from accuracy_data import THESIS_PROJECTS, Subject, published_table, thesis_subject
from accuracy_trial import Row, print_table
from scipy.cluster.hierarchy import linkage
from skfuzzy.cluster import cmeans
from sklearn.metrics import pairwise_distances_argmin
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import minmax_scale

from pitbridge.comparison.accuracy import cluster_accuracy
from pitbridge.comparison.replay import Population
from pitbridge.model.arrays import Floats, Ints
from pitbridge.selection.clusters import Clusters, Deepening
from pitbridge.selection.methods import design_for
from pitbridge.selection.options import Goal, Method, Selection
from pitbridge.selection.priorities import priorities
from pitbridge.selection.schedule import share_count
from pitbridge.selection.subtractive import find_centres

SEEDS = range(1, 31)
SHARES = (0.25, 0.5, 0.75)
# The thesis accepts a method if at most 5% of its draws miss the full score by more than 5 points.
TOLERATED_POINTS = 5
TOLERATED_DRAWS = 0.05
# Weighted score and mean cluster accuracy at each share, from Tables 7.1 to 7.3.
PUBLISHED_WARD = {
    "scribejava-core": ((33.63, 93.29), (33.54, 96.94), (33.52, 97.99)),
    "google-auto-factory": ((48.58, 94.18), (48.39, 96.12), (48.41, 97.46)),
    "google-auto-common": ((60.14, 91.12), (59.76, 94.49), (59.76, 96.16)),
    "commons-cli": ((79.01, 91.35), (79.17, 94.19), (79.10, 96.68)),
    "commons-csv": ((85.42, 92.08), (85.13, 94.65), (85.07, 97.64)),
}
# The same without the Levenshtein distance, from Tables 7.4 to 7.6.
PUBLISHED_WARD_WITHOUT_DISTANCE = {
    "scribejava-core": ((33.72, 92.24), (33.55, 97.16), (33.48, 98.63)),
    "google-auto-factory": ((48.32, 94.21), (48.44, 97.71), (48.34, 98.41)),
    "google-auto-common": ((60.03, 91.19), (59.86, 96.35), (59.71, 97.08)),
    "commons-cli": ((78.97, 91.11), (78.97, 95.55), (79.12, 96.83)),
    "commons-csv": ((85.24, 92.76), (85.11, 95.87), (85.07, 97.49)),
}
# Number of clusters, weighted score and mean cluster accuracy, from Table 7.7.
PUBLISHED_FCM = {
    "scribejava-core": (32, 22.91, 76.94),
    "google-auto-factory": (22, 56.59, 59.08),
    "google-auto-common": (31, 37.20, 63.04),
    "commons-cli": (26, 84.08, 81.69),
    "commons-csv": (32, 84.99, 83.41),
}


def ward_rows(data: Path, leave_out: tuple[str, ...]) -> Iterator[Row]:
    published = PUBLISHED_WARD_WITHOUT_DISTANCE if leave_out else PUBLISHED_WARD
    for project in THESIS_PROJECTS:
        subject = thesis_subject(project, data)
        tree = linkage(_points_as_its_code(published_table(project, data).drop(columns=list(leave_out))), "ward")
        design = design_for(subject.covered, Selection(Method.WARD, leave_out=leave_out), Goal())
        for share, (score, accuracy) in zip(SHARES, published[project], strict=True):
            labels = _first_merges(tree, math.ceil(share * len(subject.mutants)))
            ours = design.clusters(share_count(share, len(subject.covered)))
            yield {
                "Project": project,
                "Share": f"{share:.0%}",
                "Full score": subject.population.score,
                "Thesis": f"{score:.2f} / {accuracy:.2f}",
                "As its code": _figures([_one_of_each(labels)] * len(SEEDS), _first_mutants(subject), subject),
                "`ward`": _figures([ours] * len(SEEDS), subject.population, subject),
            }


def fcm_rows(data: Path) -> Iterator[Row]:
    for project in THESIS_PROJECTS:
        subject = thesis_subject(project, data)
        count, score, accuracy = PUBLISHED_FCM[project]
        points = _points_as_its_code(published_table(project, data))
        found = len(find_centres(minmax_scale(points), radius=0.5, most=len(points)))
        labels = [_held_out_labels(points, count, seed) for seed in SEEDS]
        # The program hands the shuffled held-out fifth's labels to the first rows of the table, and scores only those.
        first_fifth = _first_mutants(subject, len(labels[0]))
        design = design_for(subject.covered, Selection(Method.FCM), Goal())
        ours = design.clusters(design.fewest)
        yield {
            "Project": project,
            "Full score": subject.population.score,
            "First fifth's score": first_fifth.score,
            "Clusters: thesis, as its code, `fcm`": f"{count}, {found}, {design.fewest}",
            "Thesis": f"{score:.2f} / {accuracy:.2f}",
            "As its code": _figures([_one_of_each(one) for one in labels], first_fifth, subject),
            "`fcm`": _figures([ours] * len(SEEDS), subject.population, subject),
        }


def _held_out_labels(points: Floats, clusters: int, seed: int) -> Ints:
    """The program's fuzzifier and number of iterations, which differ from the text's."""
    fitted, held_out = train_test_split(points, test_size=0.2, random_state=seed)
    centres = cmeans(fitted.T, clusters, m=2.5, error=1e-5, maxiter=15, seed=seed)[0]
    return np.asarray(pairwise_distances_argmin(held_out, centres))


def _points_as_its_code(table: pd.DataFrame) -> Floats:
    columns = [column for name, column in table.items() if name != "killed"]
    numbered = [one if pd.api.types.is_numeric_dtype(one) else pd.factorize(one, sort=True)[0] for one in columns]
    return np.column_stack(numbered).astype(float)


def _first_merges(tree: Floats, clusters: int) -> Ints:
    """Labels after as many merges as leave this many clusters. A cut by height could not split ties."""
    leaves = len(tree) + 1
    labels = np.arange(2 * leaves - 1)
    for merge in reversed(range(leaves - clusters)):
        labels[tree[merge, :2].astype(int)] = labels[leaves + merge]
    return labels[:leaves]


def _one_of_each(labels: Ints) -> Clusters:
    design = Deepening(labels)
    return design.clusters(design.fewest)


def _first_mutants(subject: Subject, count: int | None = None) -> Population:
    """Covered or not, in the order of the published table."""
    mutants = subject.mutants[:count]
    return Population(mutants["key"].tolist(), np.asarray(mutants["killed"] == 0), len(mutants))


def _figures(clusterings: list[Clusters], population: Population, subject: Subject) -> str:
    """Mean weighted score ± one draw's standard deviation / mean cluster accuracy, and the acceptance test."""
    detected_weights = [
        population.detected[clusters.draw(priorities(population.keys, [seed]))[0]] @ clusters.weights
        for clusters, seed in zip(clusterings, SEEDS, strict=True)
    ]
    scores = 100 * np.array(detected_weights) / population.mutants
    accepted = np.mean(np.abs(scores - subject.population.score) > TOLERATED_POINTS) <= TOLERATED_DRAWS
    accuracy = 100 * np.mean([cluster_accuracy(clusters, population.detected) for clusters in clusterings])
    return f"{scores.mean():.2f} ± {scores.std(ddof=1):.2f} / {accuracy:.2f}, {'accepted' if accepted else 'rejected'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=("ward", "ward-without-distance", "fcm"))
    parser.add_argument("data", type=Path, help="the folder that holds basarat-2021/")
    arguments = parser.parse_args()
    if arguments.table == "fcm":
        print_table(fcm_rows(arguments.data))
    else:
        print_table(ward_rows(arguments.data, () if arguments.table == "ward" else ("distance",)))


if __name__ == "__main__":
    main()
