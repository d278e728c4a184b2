from hypothesis import given, settings
from hypothesis import strategies as st

from pitbridge.model.verdict import Status
from pitbridge.watch.ledger import Ledger

KEYS = list("abcdef")
STATUSES = st.dictionaries(
    st.sampled_from(KEYS), st.sampled_from([Status.KILLED, Status.SURVIVED, Status.NO_COVERAGE, Status.STARTED])
)


def test_edited_methods_and_reached_survivors_come_first_and_outlast_an_interruption():
    ledger = Ledger({"a": Status.KILLED, "b": Status.SURVIVED, "c": Status.SURVIVED})

    ledger.add_save(KEYS, KEYS, edited=["d"], reached={"a", "b", "e"})
    ledger.add_save(KEYS, KEYS, edited=[], reached=set())

    assert (ledger.urgent, ledger.owed) == ({"b", "d"}, set("abcde"))


def test_key_that_may_mean_another_mutant_now_is_new():
    ledger = Ledger({"a": Status.SURVIVED, "b": Status.SURVIVED})
    ledger.add_save(KEYS, steady=["b"], edited=["a"], reached=set())

    assert ledger.tell({"a": Status.SURVIVED, "b": Status.SURVIVED}) == ([], ["a"], ["b"])


@settings(derandomize=True)
@given(STATUSES, st.lists(STATUSES, max_size=5))
def test_reader_who_follows_the_news_knows_what_is_undetected(first, rounds):
    ledger, last = Ledger(first), dict(first)
    undetected = {key for key, status in first.items() if status != Status.KILLED}
    for statuses in rounds:
        news = ledger.tell(statuses)
        assert undetected >= {*news.killed, *news.left}
        undetected = undetected - set(news.killed) | set(news.new)
        last |= statuses

    assert undetected == {key for key, status in last.items() if status != Status.KILLED}
