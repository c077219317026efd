"""Reads a count and that many daily gains, and prints the largest total of consecutive days."""

import sys


def best_run(gains):
    """The largest sum of a slice of `gains` that is not empty."""
    best = current = gains[0]
    for gain in gains[1:]:
        current = current + gain
        best = max(best, current)
    return best


def main():
    count, *gains = map(int, sys.stdin.read().split())
    if count < 1 or len(gains) != count:
        sys.exit("expected a count and that many integers")
    print(best_run(gains))


if __name__ == "__main__":
    main()
