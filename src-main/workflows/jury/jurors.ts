import { randomBytes } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { checkSelection, type Competition } from '../../competition/index.ts';
import { codeOf, compareText, hashBytes, InputError, writeAtomically } from '../../lib/index.ts';
import type { Roster } from '../../model/index.ts';
import { JURY_FOLDER } from '../../store/index.ts';
import { jurorFiles, juryPort } from './port.ts';

// Each reviewer is one file, named by the hash of the token. The token itself is stored nowhere.

const LONGEST_NAME = 100;

const jurorSchema = z.object({
  name: z.string().min(1),
  teams: z.array(z.string()),
  readOnly: z.boolean(),
  added: z.iso.datetime(),
});

/** A reviewer with an address of their own. */
export type Juror = z.infer<typeof jurorSchema>;

const fileOfToken = (folder: string, token: string): string => join(folder, JURY_FOLDER, `${hashBytes(token)}.json`);

const isSameName = (a: string, b: string): boolean =>
  a.trim().localeCompare(b.trim(), 'en', { sensitivity: 'accent' }) === 0;

function readJuror(file: string): Juror | null {
  try {
    return jurorSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return null;
    throw new InputError("A reviewer's file cannot be read.", 'Delete it, and give the reviewer a new address.', {
      file,
    });
  }
}

/** Read anew for every request, so that a withdrawal by any process holds at once. */
export function findJuror(folder: string, token: string): Juror | null {
  return readJuror(fileOfToken(folder, token));
}

/** The teams that the organizer named, and those whose entry lists the reviewer as a member. */
export function teamsOf({ entries }: Roster, { name, teams }: Juror): string[] {
  const listing = entries.filter(({ settings }) => settings.members.some((member) => isSameName(member, name)));
  return [...new Set([...teams, ...listing.map(({ team }) => team)])];
}

export async function listJurors(competition: Competition): Promise<Juror[]> {
  const roster = await competition.roster();
  return jurorFiles(competition.folder)
    .flatMap((file) => readJuror(file) ?? [])
    .map((juror) => ({ ...juror, teams: teamsOf(roster, juror) }))
    .sort((a, b) => compareText(a.name, b.name));
}

const filesNamed = (folder: string, name: string): string[] =>
  jurorFiles(folder).filter((file) => isSameName(readJuror(file)?.name ?? '', name));

/** The address cannot be shown again. */
export async function addJuror(
  competition: Competition,
  { name: given, teams, readOnly }: Omit<Juror, 'added'>,
): Promise<Juror & { address: string }> {
  const [{ folder }, name, roster] = [competition, given.trim(), await competition.roster()];
  if (name === '' || name.length > LONGEST_NAME || /\p{Cc}/u.test(name))
    throw new InputError(
      'A reviewer needs a name, which signs their decisions.',
      `Give one line of at most ${LONGEST_NAME} characters.`,
    );
  checkSelection(roster, { teams });
  if (filesNamed(folder, name).length > 0)
    throw new InputError(`${name} has an address already.`, 'Withdraw it first, or use another name.');
  const token = randomBytes(24).toString('hex');
  const juror = { name, teams, readOnly, added: new Date().toISOString() };
  writeAtomically(fileOfToken(folder, token), `${JSON.stringify(juror, null, 2)}\n`, 0o600);
  return { ...juror, teams: teamsOf(roster, juror), address: `http://127.0.0.1:${juryPort(folder)}/?token=${token}` };
}

/** The reviewer's decisions stay in the journal. */
export function withdrawJuror({ folder }: Competition, name: string): void {
  const files = filesNamed(folder, name);
  if (files.length === 0) throw new InputError(`No reviewer is called "${name}".`, '`jury list` gives their names.');
  for (const file of files) rmSync(file, { force: true });
}
