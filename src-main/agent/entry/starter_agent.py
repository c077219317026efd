"""Reads the task, repairs the work tree and reports."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path


def repair(worktree: Path, log: str) -> list[str]:
    """Edits files under worktree, and returns their paths. This one drops the flags that the compiler refused."""
    flags = re.findall(r"unrecognized command.line option \W(-[\w=.+-]+)", log)
    changed = []
    for makefile in worktree.rglob("Makefile"):
        before = after = makefile.read_bytes()
        for flag in flags:
            after = re.sub(b" " + re.escape(flag.encode()) + rb"(?=\s)", b"", after)
        if after != before:
            makefile.write_bytes(after)
            changed.append(makefile.relative_to(worktree).as_posix())
    return changed


def main() -> None:
    workspace = Path(os.environ["BB_WORKSPACE"])
    task = json.loads((workspace / "input/task.json").read_text(encoding="utf-8"))
    log = Path(task["initial_build_log"]).read_text(encoding="utf-8", errors="replace")
    changed = repair(Path(task["worktree"]), log)
    print("Changed:", ", ".join(changed) or "nothing")
    result = {
        "schema_version": task["schema_version"],
        "status": "completed" if changed else "no_fix",
        "modified_paths": changed,
    }
    (workspace / "output/agent-result.json").write_text(json.dumps(result), encoding="utf-8")


if __name__ == "__main__":
    main()
