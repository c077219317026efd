import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isFolder, isLitter } from '../../folder/index.ts';
import { InputError } from '../../lib/index.ts';
import { AGENT_PROTOCOL, MANIFEST_FILE } from './manifest.ts';
import { REQUIREMENTS_FILE } from './requirements.ts';

const MAIN = String.raw`"""Reads the task, repairs the work tree and reports."""

import json
import os
import re
from pathlib import Path


def repair(worktree, log):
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


def main():
    workspace = Path(os.environ["BB_WORKSPACE"])
    task = json.loads((workspace / "input/task.json").read_text(encoding="utf-8"))
    log = Path(task["initial_build_log"]).read_text(encoding="utf-8", errors="replace")
    changed = repair(Path(task["worktree"]), log)
    print("Changed:", ", ".join(changed) or "nothing")
    result = {"schema_version": "${AGENT_PROTOCOL}", "status": "completed" if changed else "no_fix", "modified_paths": changed}
    (workspace / "output/agent-result.json").write_text(json.dumps(result), encoding="utf-8")


if __name__ == "__main__":
    main()
`;

function filesOf(name: string): Record<string, string> {
  return {
    [MANIFEST_FILE]: [
      `schema_version: "${AGENT_PROTOCOL}"`,
      `agent:\n  name: ${JSON.stringify(name)}\n  version: "0.1.0"`,
      'runtime:\n  type: "managed"\n  profile: "python-3.11"',
      'entrypoint:\n  - "python"\n  - "-m"\n  - "src.main"',
      `protocol:\n  version: "${AGENT_PROTOCOL}"\n`,
    ].join('\n'),
    [REQUIREMENTS_FILE]: '# One NAME==VERSION on each line. Each package must have a wheel.\n',
    'README.md': `# ${name}\n\nSay here how the agent works, and which models and tools it uses.\n`,
    'src/__init__.py': '',
    'src/main.py': MAIN,
  };
}

/** Writes a small working agent into a new or empty folder, and gives its files. */
export function scaffoldAgent(folder: string): string[] {
  if (existsSync(folder) && !(isFolder(folder) && readdirSync(folder).every(isLitter))) {
    throw new InputError('Something is here already.', 'Name a new or an empty folder.', { file: folder });
  }
  const files = Object.entries(filesOf(basename(resolve(folder))));
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return files.map(([path]) => path);
}
