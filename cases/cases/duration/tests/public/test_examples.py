import pytest

from duration import parse_duration


@pytest.mark.parametrize("text, seconds", [("45s", 45), ("2h", 7200), ("1h30m", 5400)])
def test_seconds(text, seconds):
    assert parse_duration(text) == seconds


def test_refuses_a_word():
    with pytest.raises(ValueError):
        parse_duration("soon")
