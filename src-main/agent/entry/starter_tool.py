"""A search-based repair tool: it changes one operator at a time, and keeps the first change that passes every test.

It needs a track with `agent_sandbox: writable`, and an image that can build and run the case.
"""

from __future__ import annotations

import difflib
import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

SETUP = Path(os.environ["PATCHCOURT_SETUP"])
SOURCE = Path(os.environ["PATCHCOURT_EXPERIMENT"]) / "src"
OUTPUT, LOGS = Path(os.environ["PATCHCOURT_OUTPUT"]), Path(os.environ["PATCHCOURT_LOGS"])
TASK = json.loads((SETUP / "meta-data.json").read_text(encoding="utf-8"))
FAMILIES = [["<", "<=", ">", ">=", "==", "!="], ["+", "-", "*", "/", "%"], ["&&", "||"], ["and", "or"], ["min", "max"]]
OPERATOR = re.compile(r"[<>=!]=|&&|\|\||[-+*/%<>]|\b(?:and|or|min|max)\b")


def candidates(lines: list[str], suspects: list[int]) -> Iterator[list[str]]:
    """Yields changed copies of a file. With no line under suspicion, every line is."""
    for number, line in enumerate(lines, 1):
        for match in OPERATOR.finditer(line) if number in suspects or not suspects else []:
            for other in next(family for family in FAMILIES if match[0] in family):
                if other != match[0]:
                    yield [*lines[: number - 1], line[: match.start()] + other + line[match.end() :], *lines[number:]]


def succeeds(script: str, *args: str) -> bool:
    return subprocess.run([SETUP / TASK[script], *args], capture_output=True, check=False).returncode == 0


def is_repaired() -> bool:
    tests = TASK["failing_test_identifiers"] + TASK["passing_test_identifiers"]
    return succeeds("build_script") and all(succeeds("test_script", test) for test in tests)


def search(name: str, suspects: list[int]) -> bool:
    original = (SOURCE / name).read_bytes()
    lines = re.findall(r".*\n|.+", original.decode("latin-1"))
    with open(LOGS / "search.log", "a", encoding="utf-8") as log:
        for number, candidate in enumerate(candidates(lines, suspects), 1):
            (SOURCE / name).write_bytes("".join(candidate).encode("latin-1"))
            repaired = is_repaired()
            print(name, "candidate", number, "passes" if repaired else "fails", file=log, flush=True)
            if repaired:
                diff = difflib.unified_diff(lines, candidate, f"a/{name}", f"b/{name}")
                ended = (line if line.endswith("\n") else line + "\n\\ No newline at end of file\n" for line in diff)
                (OUTPUT / "patches/1.diff").write_bytes("".join(ended).encode("latin-1"))
                return True
    (SOURCE / name).write_bytes(original)
    return False


if __name__ == "__main__":
    # To exit with 0 and no patch is to say that there is none.
    found = any(search(place["source_file"], place["line_numbers"]) for place in TASK["localization"])
    print("Found a patch." if found else "Found no patch.")
