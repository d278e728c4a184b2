"""Learns the risk model. Run as a script, it rewrites the model that pitbridge ships."""

from __future__ import annotations

import argparse
import json

import numpy as np
import pandas as pd
from accuracy_data import Subject, add_data_arguments, load_subjects
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from pitbridge.selection.risk import MODEL_PATH, traits

REGULARISATION = 0.3
SMALLEST_KEPT = 0.05


def learn_risk(subjects: list[Subject]) -> dict[str, float]:
    """Each subject gets a term of its own, which is then dropped, so that its test suite's strength teaches nothing."""
    tables = [
        traits(subject.covered)
        .assign(subject=subject.name, survived=~subject.population.detected)
        .loc[subject.covered["infecting_tests"] > 0]
        for subject in subjects
    ]
    table = pd.concat(tables)
    # The thesis's tables are large, but a project should count the same whatever its size.
    weights = np.concatenate([np.full(len(one), len(table) / len(tables) / len(one)) for one in tables])
    vectoriser = DictVectorizer()
    matrix = sparse.csr_matrix(vectoriser.fit_transform(table.drop(columns=["base", "survived"]).to_dict("records")))
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    fitted = LogisticRegression(C=REGULARISATION, max_iter=1000).fit(matrix, table["survived"], weights)
    terms = {**dict(zip(vectoriser.feature_names_, fitted.coef_[0], strict=True)), "base": fitted.intercept_[0]}
    return {
        name: round(float(term), 2)
        for name, term in sorted(terms.items())
        if abs(term) >= SMALLEST_KEPT and not name.startswith("subject=")
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_arguments(parser)
    arguments = parser.parse_args()
    model = learn_risk(load_subjects(arguments.data, arguments.exports))
    MODEL_PATH.write_text(json.dumps(model, indent=1) + "\n", encoding="utf-8")
    print(f"wrote {len(model)} terms to {MODEL_PATH}")


if __name__ == "__main__":
    main()
