from pitbridge.executors.audit import audit_sample
from pitbridge.model.verdict import UNCOVERED, Source, Status, Verdict

RISKY = [
    UNCOVERED,
    Verdict(Status.SURVIVED, Source.PROVED),
    Verdict(Status.TIMED_OUT),
    Verdict(Status.KILLED, note="run in a new JVM"),
    Verdict(Status.KILLED, Source.REUSED),
]


def test_half_of_the_sample_is_of_each_risky_kind_in_turn():
    verdicts = dict(enumerate([*RISKY, *[UNCOVERED] * 20, *[Verdict(Status.KILLED)] * 1000]))

    sample = audit_sample(verdicts, 10, seed=1)

    assert len(set(sample)) == 10
    assert {verdicts[number] for number in sample[:5]} == set(RISKY)


def test_sample_is_no_larger_than_the_verdicts():
    assert audit_sample({3: Verdict(Status.KILLED), 4: Verdict(Status.STARTED)}, 10, seed=1) == [3]
