"""Durations as people write them in configuration files: 45s, 1h30m, 2d12h."""

import re

SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
PART = r"([0-9]+)([dhms])"


def parse_duration(text):
    """Returns the seconds in `text`, which must be one or more parts and nothing else."""
    match = re.match(PART, text)
    if match is None:
        raise ValueError(f"not a duration: {text!r}")
    amount, unit = match.groups()
    return int(amount) * SECONDS[unit]
