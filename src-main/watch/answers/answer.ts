import { basename, isAbsolute, join, relative, sep } from 'node:path';
import type { Competition } from '../../competition/index.ts';
import { codeOf, describeProblem, InputError, type Problem } from '../../lib/index.ts';
import type { Delivery } from '../../store/index.ts';
import { casesKnownTo } from '../../workflows/appeals/index.ts';
import { LOOSE } from '../inbox/uploads.ts';
import { teamOf } from '../mailboxes.ts';
import { takeAppeal } from './take-appeal.ts';
import { takeRebuttal } from './take-rebuttal.ts';
import { takeVersion } from './take-version.ts';
import type { Take } from './take.ts';

const TAKERS: Record<Delivery['kind'], Take> = { version: takeVersion, rebuttal: takeRebuttal, appeal: takeAppeal };
const UNFIT_NAME = ['ENAMETOOLONG', 'EILSEQ'];

/** The receipt names the upload already, so only a file inside it, or a line, is worth naming. */
function fileFor({ file, line }: Problem, path: string): string | null {
  if (file === path || file === basename(path)) return line === null ? null : basename(path);
  if (file?.startsWith(path + sep)) return relative(path, file);
  return file === null || isAbsolute(file) ? null : file;
}

/** A team must see no path of this machine. No case's id is masked here, since a mask would confirm a guess. */
function wordFor(problem: Problem, folder: string, path: string): string {
  return describeProblem({ ...problem, file: fileFor(problem, path) }).replaceAll(folder + sep, '');
}

/**
 * Takes a delivery in, or refuses it. Doing so again after a kill changes nothing more. A failure on the organizers' side
 * is thrown, so that the delivery waits and keeps its time of receipt.
 */
export async function answer(competition: Competition, delivery: Delivery): Promise<NonNullable<Delivery['answer']>> {
  const snapshot = await competition.snapshot();
  const team = teamOf(delivery.mailbox, snapshot.teams);
  const known = casesKnownTo(snapshot, team ?? delivery.mailbox);
  const files = competition.store.deliveries.filesOf(delivery);
  const path = delivery.name === LOOSE ? files : join(files, delivery.name);
  const word = (problem: Problem): string => wordFor(problem, competition.folder, path);
  if (delivery.problem !== null) return { isTaken: false, lines: [word(delivery.problem)] };
  try {
    const lines = await TAKERS[delivery.kind]({ competition, snapshot, delivery, team, known, path, word });
    return { isTaken: true, lines };
  } catch (error) {
    if (UNFIT_NAME.includes(codeOf(error) ?? ''))
      return { isTaken: false, lines: ['A name in it is too long, or cannot be a file’s name here. Rename it.'] };
    if (!(error instanceof InputError)) throw error;
    // If the competition's own files are what cannot be read, this throws too, and the team is not blamed.
    await competition.refresh();
    return { isTaken: false, lines: [word(error.problem)] };
  }
}
