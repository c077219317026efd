import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../lib/index.ts';
import { isBroken, type Blobs, type Roster } from '../model/index.ts';
import type { FolderIndex } from '../store/index.ts';
import { readCase } from './cases/read-case.ts';
import { readEntry } from './entries/read-entry.ts';
import { readUsage } from './entries/read-usage.ts';
import { findChild, listFoldersIn, type Child } from './files/names.ts';
import { casePart, entryPart, hashEntryContext } from './parts.ts';
import { problemOf, relativeProblem } from './problems.ts';
import { readRules } from './read-rules.ts';
import { placeCases, type Scope } from './scope.ts';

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

/**
 * Reads a competition folder into blobs. A wrong competition.yaml throws; a broken case or entry stops no other.
 * With an index, what has not changed is not read again. With a scope, only its cases are read, and nothing of entries/.
 */
export async function readRoster(
  folder: string,
  blobs: Blobs,
  { index, scope }: { index: FolderIndex; scope?: Scope } | { index?: undefined; scope?: undefined } = {},
): Promise<Roster> {
  const [root, rules] = [resolve(folder), readRules(folder)];
  const remember: FolderIndex['remember'] = (part, read) => (index ? index.remember(part, read) : read(blobs));
  const roster: Roster = { rules, cases: [], brokenCases: [], entries: [], usage: scope ? [] : readUsage(root) };
  const isKit = findChild(root, 'kit.json')?.kind === 'file';
  const members = listMembers(root, 'cases');
  if (scope) roster.unreadCases = (await placeCases(members, rules, index)).filter((place) => !scope.wantsCase(place));
  const unread = new Set(roster.unreadCases?.map(({ id }) => id));
  for (const { name, path } of members.filter((member) => !unread.has(member.name))) {
    const context = { id: name, rules, root, isKit };
    const read = await remember(casePart(path, context), (noted) => readCase(path, context, noted));
    if (isBroken(read)) roster.brokenCases.push(read);
    else roster.cases.push(read);
    // Small files are read synchronously, and the window may share this thread.
    await setImmediate();
  }
  if (scope) return roster;
  const shared = hashEntryContext({ ...roster, root });
  for (const { name, path } of listMembers(root, 'entries')) {
    const context = { ...roster, team: name, root };
    roster.entries.push(await remember(entryPart(path, shared), (noted) => readEntry(path, context, noted)));
    await setImmediate();
  }
  return roster;
}
