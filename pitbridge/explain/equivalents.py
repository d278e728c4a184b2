"""The undetected mutants that no test could detect."""

from collections.abc import Iterable

from pitbridge.bytecode.equivalence import proof_for
from pitbridge.model.mutants import Mutant
from pitbridge.store.export import Export


def equivalents_among(undetected: Iterable[Mutant], export: Export) -> dict[str, str]:
    """The proof for each, by key."""
    return {each["key"]: proof for each in undetected if (proof := proof_for(each, export.method_of(each)))}
