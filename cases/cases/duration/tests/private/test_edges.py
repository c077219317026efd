import pytest

from duration import parse_duration


@pytest.mark.parametrize("text, seconds", [("0s", 0), ("90m", 5400), ("1d2h3m4s", 93784)])
def test_seconds(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize("text", ["10", "1h30", "5m ago", "-5m"])
def test_refuses_leftovers(text):
    with pytest.raises(ValueError):
        parse_duration(text)
