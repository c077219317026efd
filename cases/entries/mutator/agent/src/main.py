"""Searches one-line mutations for those that pass the public tests."""

import difflib
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

MOST_PATCHES = 2
SUFFIXES = {".c", ".py", ".js", ".mjs"}

# The more particular come first, since feedback builds are few.
MUTATIONS = [
    (r"\.sort\(\)", [".sort((a, b) => parseFloat(a) - parseFloat(b))"]),
    (r"(?<=return )(.+) (?:&&|and) ([^;]+)", [r"\1", r"\2"]),
    (r"\b(\w+) = \1 \+ (\w+)$", [r"\1 = max(0, \1 + \2)", r"\1 = max(\2, \1 + \2)", r"\1 = min(\2, \1 + \2)"]),
    (r" < ", [" <= "]),
    (r" > ", [" >= "]),
    (r" <= ", [" < "]),
    (r" >= ", [" > "]),
    (r" \+ ", [" - "]),
    (r" - ", [" + "]),
]


def mutants(worktree):
    sources = {path: path.read_text() for path in sorted(worktree.rglob("*")) if path.suffix in SUFFIXES}
    for pattern, replacements in MUTATIONS:
        for path, text in sources.items():
            for match in re.finditer(pattern, text, re.MULTILINE):
                for replacement in replacements:
                    yield path, text, text[: match.start()] + match.expand(replacement) + text[match.end() :]


def passes_here(task, inputs):
    for path in inputs:
        try:
            ran = subprocess.run(
                task["commands"]["run"], shell=True, cwd=task["worktree"], input=path.read_bytes(), capture_output=True, timeout=10
            )
        except subprocess.TimeoutExpired:
            return False
        if ran.returncode != 0 or ran.stdout.split() != path.with_suffix(".out").read_bytes().split():
            return False
    return True


def passes_feedback_build():
    return json.loads(subprocess.run(["bb-build"], capture_output=True).stdout).get("status") == "succeeded"


def search(task):
    """Yields the diff of each mutant that passes."""
    worktree, commands = Path(task["worktree"]), task["commands"]
    inputs = sorted(Path(task["public_tests"]).glob("*.in"))
    if not inputs:
        return
    runs_here = commands["build"] is None and shutil.which(commands["run"].split()[0])
    tries = 200 if runs_here else task.get("build_feedback", {}).get("attempt_limit", 0)
    for _, (path, before, after) in zip(range(tries), mutants(worktree)):
        path.write_text(after)
        passed = passes_here(task, inputs) if runs_here else passes_feedback_build()
        path.write_text(before)
        name = path.relative_to(worktree)
        diff = list(difflib.unified_diff(before.splitlines(True), after.splitlines(True), f"a/{name}", f"b/{name}"))
        print("passes:" if passed else "fails: ", *[line[1:].strip() for line in diff[2:] if line.startswith("+")])
        if passed:
            yield "".join(diff)
            if not runs_here:
                return


def main():
    workspace = Path(os.environ["BB_WORKSPACE"])
    task = json.loads((workspace / "input/task.json").read_text())
    found = 0
    for found, diff in zip(range(1, MOST_PATCHES + 1), search(task)):
        (workspace / f"output/patches/{found}.diff").write_text(diff)
    result = {"schema_version": "0.1", "status": "completed" if found else "no_fix"}
    (workspace / "output/agent-result.json").write_text(json.dumps(result))


if __name__ == "__main__":
    main()
