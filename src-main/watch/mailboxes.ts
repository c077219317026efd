import { mkdirSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { nameKey } from '../folder/index.ts';
import { compareNatural, groupBy } from '../lib/index.ts';
import type { SharedFolder } from '../model/index.ts';

/** Makes the folder if need be. Only organizers write beside it, so it may be their link to a shared drive. */
export function sharedFolder(root: string, name: SharedFolder): string {
  mkdirSync(join(root, name), { recursive: true });
  return realpathSync(join(root, name));
}

export interface Mailboxes {
  /** The teams' folders in inbox/. A team's outbox has the same name. */
  names: string[];
  troubles: string[];
}

export function listMailboxes(root: string): Mailboxes {
  const children = readdirSync(sharedFolder(root, 'inbox'), { withFileTypes: true })
    .filter((child) => !child.name.startsWith('.') && !child.isFile())
    .sort((a, b) => compareNatural(a.name, b.name));
  const mailboxes: Mailboxes = { names: [], troubles: [] };
  for (const [first, twin] of groupBy(children, ({ name }) => nameKey(name)).values()) {
    if (first === undefined) continue;
    // Intake takes both names for one team, so one of two teams would act for the other.
    if (twin) mailboxes.troubles.push(`inbox/${first.name} and inbox/${twin.name} name one team. Neither is read.`);
    else if (first.isDirectory()) mailboxes.names.push(first.name);
    else mailboxes.troubles.push(`inbox/${first.name} is a link, and is not followed. Make it a folder.`);
  }
  return mailboxes;
}

/** The team's id, which may differ from the folder's name in letter case. Undefined until the team has an entry. */
export function teamOf(mailbox: string, teams: readonly { id: string }[]): string | undefined {
  return teams.find(({ id }) => nameKey(id) === nameKey(mailbox))?.id;
}
