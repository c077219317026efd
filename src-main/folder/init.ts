import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { stringify } from 'yaml';
import { InputError } from '../lib/index.ts';
import { isFolder } from './files/names.ts';
import { findRulesFile } from './read-rules.ts';

export function startingRules(name: string): string {
  return `# The rules of this competition. After a change, \`patchcourt check\` says whether all is well.
#
#   cases/CASE/case.yaml               its track, image and commands
#   cases/CASE/source/                 the broken program or package
#   cases/CASE/reference.diff          your own fix
#   cases/CASE/tests/public/           NAME.in with NAME.out, or NAME.sh; also tests/private/
#   entries/TEAM/patches/CASE/*.diff   a team's patches, or its agent in entries/TEAM/agent/

name: ${stringify(name, { lineWidth: 0, blockQuote: false }).trimEnd()}

tracks:
  # One patch for each case. The score is the share of cases that build.
  - id: build
    scoring: build-success-rate
    # tie_break: [patch-size]
    # limits: { build_seconds: 1800, memory_mb: 2048 }

  # Up to five patches for each case, labelled by public, private and adversarial tests.
  - id: repair
    scoring: patch-quality
    # points: { invalid: -4, incorrect: -2, over-fitting: -1, correct: 2, high-quality: 4 }
    # limits: { test_seconds: 10, agent_seconds: 900 }
    # The ranking is provisional until the rebuttal is closed. To waive it:
    # rebuttal: none
`;
}

/** Starts a competition in a folder, which it makes if need be. It never overwrites a file. */
export function initCompetition(folder: string, name?: string): void {
  if (existsSync(folder) && !isFolder(folder)) {
    throw new InputError('This is a file.', 'Name a folder for the competition.', { file: folder });
  }
  const existing = findRulesFile(folder);
  if (existing !== null) {
    throw new InputError('There is a competition here already.', 'Open it, or name another folder.', {
      file: existing,
    });
  }
  for (const part of ['cases', 'entries']) mkdirSync(join(folder, part), { recursive: true });
  const title = (name ?? '').replace(/\s+/g, ' ').trim() || basename(resolve(folder)).trim() || 'Competition';
  const files = [
    ['.gitignore', '.patchcourt/\n.DS_Store\n'],
    ['.gitattributes', '# Git must not change line ends: sources and patches are judged byte for byte.\n* -text\n'],
    ['competition.yaml', startingRules(title)],
  ] as const;
  for (const [file, text] of files) {
    if (!existsSync(join(folder, file))) writeFileSync(join(folder, file), text, { flag: 'wx' });
  }
}
