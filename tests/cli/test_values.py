import pytest
from hypothesis import given
from hypothesis import strategies as st

from pitbridge.cli import values
from pitbridge.runtime.errors import UsageError


@pytest.mark.parametrize(("text", "seconds"), [("90s", 90), ("5 Min", 300), ("1h30m", 5400), ("1,5 hours", 5400)])
def test_budget_is_read_as_people_type_it(text, seconds):
    assert values.seconds(text) == seconds


@pytest.mark.parametrize("text", ["5", "0s", "-5m", "5ms", ""])
def test_budget_without_a_clear_meaning_is_refused(text):
    with pytest.raises(UsageError, match="--budget"):
        values.seconds(text)


@given(st.text(alphabet="0123456789.,% -e", max_size=6))
def test_share_is_a_fraction_above_zero_or_is_refused(text):
    try:
        share = values.share(text)
    except UsageError as error:
        assert "25%" in error.next_step
    else:
        assert 0 < share <= 1
        assert text.strip().endswith("%")
