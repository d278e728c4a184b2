"""The differential test: a warm worker's mutants must behave exactly as PIT's own."""

from support.command import pitbridge
from support.samples import truth

OPERATORS = """
    ArgumentPropagationMutator BigDecimalMutator BigIntegerMutator BooleanFalseReturnValsMutator
    BooleanTrueReturnValsMutator ConditionalsBoundaryMutator ConstructorCallMutator EmptyObjectReturnValsMutator
    IncrementsMutator InlineConstantMutator InvertNegsMutator MathMutator MemberVariableMutator NakedReceiverMutator
    NegateConditionalsMutator NonVoidMethodCallMutator NullReturnValsMutator PrimitiveReturnsMutator
    RemoveConditionalMutator_EQUAL_ELSE RemoveConditionalMutator_EQUAL_IF RemoveConditionalMutator_ORDER_ELSE
    RemoveConditionalMutator_ORDER_IF RemoveIncrementsMutator RemoveSwitchMutator_0 SwitchMutator VoidMethodCallMutator
"""


def test_sample_has_a_covered_mutant_of_every_operator():
    """Some survive on purpose: their tests accept the original's value and the one that PIT's mutant gives."""
    covered = {mutant.operator for mutant, status in truth("every-operator").items() if status != "NO_COVERAGE"}

    assert set(OPERATORS.split()) - covered == set()


def test_every_operator_gives_the_builds_verdicts(sample):
    outcome = pitbridge(sample("every-operator"), "reduce", "--all", "--mutators", "ALL").succeeded()

    assert outcome.summary["executor"] == "warm"
    assert outcome.statuses == truth("every-operator")
