"""The sentences that the terminal and the page share."""

from pitbridge.text.figures import counted
from pitbridge.triage.accuracy import Accuracy
from pitbridge.triage.result import Triage


def headline(triage: Triage) -> str:
    executions = counted(len(triage.executions), "execution")
    if not triage.ranking.suspects:
        return f"None of {executions} stands out."
    return f"Look first at {triage.ranking.suspects:,} of {executions}."


def accuracy_sentence(accuracy: Accuracy) -> str:
    return (
        f"The suspects hold {accuracy.found:,} of {counted(accuracy.failures, 'known failure')}, "
        f"and the first failure is ranked {accuracy.first_rank:,}: precision {accuracy.precision:.2f}, "
        f"recall {accuracy.recall:.2f}, F-measure {accuracy.f_measure:.3f}."
    )


def correlation(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.3f}"
