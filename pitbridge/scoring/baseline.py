"""Makes an earlier result comparable with the present one, if it still had the mutants that nobody wrote."""

from collections.abc import Collection

from pitbridge.model.mutants import ResultTable


def without(results: ResultTable, keys: Collection[str]) -> ResultTable:
    """In a sample, the remaining draws take over the weight of the remaining mutants of their clusters."""
    kept = results[~results["key"].isin(list(keys))]
    if len(kept) == len(results):
        return results
    weights = kept["weight"].where(kept["representative"].astype(bool), 0.0)
    is_sampled = kept["cluster"].isin(results.loc[results["representative"] & (results["weight"] > 1), "cluster"])
    carried = weights[is_sampled].sum()
    return kept.assign(weight=weights.where(~is_sampled, weights * is_sampled.sum() / (carried or 1)))
