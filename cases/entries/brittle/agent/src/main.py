"""Was only ever tried on its author's machine."""

import json
import os
import time
from pathlib import Path


def main():
    workspace = Path(os.environ["BB_WORKSPACE"])
    task = json.loads((workspace / "input/task.json").read_text())
    spec = sorted(Path(task["worktree"]).glob("*.spec"))[0]
    print(f"Waiting for a build service to look at {spec.name}")
    while not (workspace / "output/advice.txt").exists():
        time.sleep(1)


if __name__ == "__main__":
    main()
