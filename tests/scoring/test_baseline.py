import pandas as pd
import pytest

from pitbridge.scoring.baseline import without
from pitbridge.scoring.difference import score_change


def results(rows):
    table = pd.DataFrame(rows, columns=["key", "cluster", "weight", "status"])
    return table.assign(
        representative=table["weight"] > 0, source=table["status"].map(lambda s: "run" if s else "inferred")
    )


def test_leaving_out_the_compilers_survivors_is_no_gain_against_an_exact_baseline():
    written = [("a", 0, 1.0, "KILLED"), ("b", 1, 1.0, "SURVIVED")]
    before = results([*written, ("made", 2, 1.0, "SURVIVED")])

    change = score_change(without(before, ["made"]), results(written))

    assert (change.change, change.exact, change.fixed_survivors) == (0, True, ())


def test_in_a_sample_the_other_draws_stand_for_the_mutants_whose_draw_is_left_out():
    clusters = [("a", 0, 2.0, "KILLED"), ("b", 0, 0.0, ""), ("made", 1, 2.0, "SURVIVED"), ("c", 1, 0.0, "")]

    kept = without(results([*clusters, ("alone", 2, 1.0, "SURVIVED")]), ["made"])

    assert kept["weight"].tolist() == pytest.approx([3, 0, 0, 1])
