"""Turns the tracer's records into executions, which do not say whether a test passed.

An input is the test's arguments and those of its first 40 calls into the project. An output is the first 4 KB that
the test printed, and what those calls returned or threw. The predicates are each branch's outcomes, and the kind of
value that each method returned (null, empty, negative and so on) or threw. JDBC reads and writes count for the
project's method that sent them.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from pitbridge.text.names import short_test_name, simple_class_name
from pitbridge.triage.executions import Counts, Executions
from pitbridge.triage.recording.log import Record, Site
from pitbridge.triage.recording.tracer import Recording


class _Names:
    """The names of one worker's sites."""

    def __init__(self, sites: Mapping[int, Site], classes: Mapping[str, str]) -> None:
        self.of_site = {
            number: f"{classes[site.owner]}.{site.text}" if site.owner else "the test" for number, site in sites.items()
        }
        self.of_class = {number: classes[site.owner] for number, site in sites.items()}
        methods = {number: self.of_site[number] for number, site in sites.items() if site.kind == "METHOD"}
        self.of_step = methods | {~number: f"exit of {name}" for number, name in methods.items()}


def assemble(recordings: Sequence[Recording]) -> Executions:
    tables = {id(each.sites): each.sites for each in recordings}
    classes = _short_where_unique({site.owner for sites in tables.values() for site in sites.values()})
    names = {key: _Names(sites, classes) for key, sites in tables.items()}
    named = [(each.record, names[id(each.sites)]) for each in recordings]

    def counts(kind: str, naming: Callable[[_Names], Mapping[int, str]] = lambda each: each.of_site) -> Counts:
        return Counts.of_rows(_row(each, kind, naming(names[id(each.sites)])) for each in recordings)

    return Executions(
        ids=_ids(record for record, _ in named),
        inputs=[_input(*each) for each in named],
        outputs=[_output(*each) for each in named],
        traces=[_trace(*each) for each in named],
        predicates=counts("PREDICATE"),
        method_calls=counts("METHOD"),
        class_calls=counts("METHOD", lambda each: each.of_class),
        reads=counts("READ").worded("database reads by {}"),
        writes=counts("WRITE").worded("database writes by {}"),
        measures=Counts.of_columns({}, len(recordings)),
    )


def _short_where_unique(classes: set[str]) -> dict[str, str]:
    namesakes = Counter(map(simple_class_name, classes))
    return {name: simple_class_name(name) if namesakes[simple_class_name(name)] == 1 else name for name in classes}


def _row(recording: Recording, kind: str, names: Mapping[int, str]) -> dict[str, float]:
    row: dict[str, float] = {}
    for site, count in zip(recording.record.sites, recording.record.counts, strict=True):
        if recording.sites[site].kind == kind:
            row[names[site]] = row.get(names[site], 0) + count
    return row


def _ids(records: Iterable[Record]) -> list[str]:
    """A test that two suites run, or that has a namesake in another package, is numbered from its second time."""
    seen: Counter[str] = Counter()
    ids = []
    for record in records:
        name = short_test_name(f"{record.test_class}.{record.name}")
        seen[name] += 1
        ids.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return ids


def _input(record: Record, names: _Names) -> str:
    own = [f"arguments: {', '.join(record.arguments)}"] if record.arguments else []
    calls = [f"{_callee(names, call.method)}({', '.join(call.arguments)})" for call in record.calls]
    return "\n".join(own + calls)


def _output(record: Record, names: _Names) -> str:
    results = [
        f"{_callee(names, call.method)} {call.result if call.result.startswith('throws ') else '= ' + call.result}"
        for call in record.calls
        if call.result
    ]
    return "\n".join(filter(None, [record.printed.rstrip(), *results]))


def _callee(names: _Names, method: int) -> str:
    return names.of_site[method].partition("(")[0]


def _trace(record: Record, names: _Names) -> list[str]:
    later = [f"later steps {record.later_steps}"] if record.later_steps else []
    return [names.of_step[step] for step in record.steps] + later
