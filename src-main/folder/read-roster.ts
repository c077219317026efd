import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../lib/index.ts';
import type { Blobs, Roster } from '../model/index.ts';
import { readCase } from './cases/read-case.ts';
import { readEntry } from './entries/read-entry.ts';
import { readUsage } from './entries/read-usage.ts';
import { findChild, listFoldersIn, type Child } from './files/names.ts';
import { problemOf, relativeProblem } from './problems.ts';
import { readRules } from './read-rules.ts';

function listMembers(root: string, name: string): Child[] {
  try {
    const members = listFoldersIn(root, name);
    const twin = members.find((member, index) => members[index + 1]?.name === member.name);
    if (twin === undefined) return members;
    const cause = 'Two folders have this name, with its accents encoded in two ways.';
    throw new InputError(cause, 'Rename or remove one of them.', { file: twin.path });
  } catch (error) {
    const problem = relativeProblem(problemOf(error, root), root);
    throw new InputError(problem.cause, problem.cure, problem);
  }
}

/** Reads a competition folder into blobs. A wrong competition.yaml throws; a broken case or entry stops no other. */
export async function readRoster(folder: string, blobs: Blobs): Promise<Roster> {
  const root = resolve(folder);
  const roster: Roster = { rules: readRules(folder), cases: [], brokenCases: [], entries: [], usage: readUsage(root) };
  const isKit = findChild(root, 'kit.json')?.kind === 'file';
  for (const { name, path } of listMembers(root, 'cases')) {
    const read = await readCase(path, { id: name, rules: roster.rules, root, isKit }, blobs);
    if ('problem' in read) roster.brokenCases.push(read);
    else roster.cases.push(read);
    // Small files are read synchronously, and the window shares this thread.
    await setImmediate();
  }
  for (const { name, path } of listMembers(root, 'entries')) {
    roster.entries.push(await readEntry(path, { ...roster, team: name, root }, blobs));
    await setImmediate();
  }
  return roster;
}
