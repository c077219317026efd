"""Repairs a failed build by rules. Each rule reads the log and yields edits: a glob, a pattern and its replacement."""

import json
import os
import re
from pathlib import Path


def refused_flags(log):
    for flag in re.findall(r"unrecognized command.line option \W(-[\w=.+-]+)", log):
        yield "Makefile", r" +" + re.escape(flag) + r"(?=\s)", ""


def library_folder(log):
    if re.search(r"File not found: \S*/lib64/", log):
        yield "*.spec", r"(?m)^(make install(?!.*LIBDIR).*)$", r"\1 LIBDIR=%{_libdir}"


def signed_char(log):
    """A byte that reads 255 where -1 was meant: plain char is unsigned on the target."""
    if re.search(r"\b255\b.*-1\b|-1\b.*\b255\b", log):
        yield "Makefile", r"(?m)^(CFLAGS *[:?]?=.*)$", r"\1 -fsigned-char"


RULES = [refused_flags, library_folder, signed_char]


def main():
    workspace = Path(os.environ["BB_WORKSPACE"])
    task = json.loads((workspace / "input/task.json").read_text())
    log = Path(task["initial_build_log"]).read_text(errors="replace")
    applied = []
    for rule in RULES:
        for glob, pattern, replacement in rule(log):
            for path in sorted(Path(task["worktree"]).rglob(glob)):
                text, count = re.subn(pattern, replacement, path.read_text())
                if count > 0:
                    path.write_text(text)
                    applied.append(rule.__name__)
                    print(f"{rule.__name__}: edited {path.name}")
    result = {
        "schema_version": "0.1",
        "status": "completed" if applied else "no_fix",
        "message": "Applied " + ", ".join(sorted(set(applied))) if applied else "No rule matches this log.",
    }
    (workspace / "output/agent-result.json").write_text(json.dumps(result))


if __name__ == "__main__":
    main()
