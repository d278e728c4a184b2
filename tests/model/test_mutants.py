"""`Mutant` and `MutantResult` are the only definition of their tables' columns."""

import re
from typing import get_type_hints

from support.samples import REPOSITORY

from pitbridge.model.mutants import MUTANT_COLUMNS, MutantResult


def test_code_names_only_columns_that_are_defined():
    """mypy checks this for rows, but cannot for frames."""
    sources = [path for path in REPOSITORY.glob("pitbridge/**/*.py") if "triage" not in path.parts]
    pattern = re.compile(r"\b(?:mutants|covered|drawn|results|measured|survivors)\[\"(\w+)\"]")
    named = {name for path in sources for name in pattern.findall(path.read_text(encoding="utf-8"))}

    assert len(named) > 15
    assert named <= get_type_hints(MutantResult).keys() | {"was_undetected"}


def test_columns_begin_with_those_of_the_released_file():
    released = REPOSITORY / "tests/released/c9b7c58/whole/store/export-1/mutants.csv"

    assert released.read_text(encoding="utf-8").partition("\n")[0].split(",") == MUTANT_COLUMNS[:-1]
