from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from pitbridge.syntax.order import possible_places


@given(st.text("ab", max_size=4), st.lists(st.tuples(st.sampled_from("ab"), st.booleans()), max_size=6))
def test_the_places_are_those_of_all_alignments(items, slots):
    alignments = [
        places
        for places in combinations(range(len(slots)), len(items))
        if all(slots[place][0] == item for place, item in zip(places, items, strict=True))
        and all(is_optional or place in places for place, (_, is_optional) in enumerate(slots))
    ]

    found = possible_places(items, [each[1] for each in slots], lambda item, place: slots[place][0] == item)

    assert found == [{places[number] for places in alignments} for number in range(len(items))]
