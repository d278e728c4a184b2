from hypothesis import given
from hypothesis import strategies as st

from pitbridge.model.hits import Hit, Hits, encode_hits, infected_mutants

counts = st.integers(0, 1000)
hits = st.builds(Hit, st.integers(0, 5), counts, counts, counts, st.integers(0, 1), st.just(0))


@given(st.lists(st.lists(hits, max_size=4), max_size=4))
def test_hits_come_back_with_the_numbers_of_their_tests(by_test):
    decoded = Hits.decode(*map(encode_hits, by_test))

    assert list(decoded) == [hit._replace(test=test) for test, own in enumerate(by_test) for hit in own]
    assert decoded.encode() == b"".join(map(encode_hits, by_test))
    assert list(decoded.infecting) == [hit for hit in decoded if hit.infections]


@given(st.lists(hits, max_size=4))
def test_infected_mutants_are_read_as_the_array_reads_them(own):
    assert infected_mutants(encode_hits(own)) == Hits.decode(encode_hits(own)).infecting.mutants.tolist()


def test_hits_of_one_mutant_add_up():
    summed = Hits.decode(encode_hits([Hit(4, 2, 1), Hit(1, 1, 0), Hit(4, 3, 0)])).summed_by_mutant()

    assert [hit[:3] for hit in summed] == [(1, 1, 0), (4, 5, 1)]
