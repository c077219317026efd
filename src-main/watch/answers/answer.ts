import { basename, isAbsolute, join, relative, sep } from 'node:path';
import type { Competition } from '../../competition/index.ts';
import { codeOf, describeProblem, InputError, nameMask, type Problem } from '../../lib/index.ts';
import type { Delivery } from '../../store/index.ts';
import { casesKnownTo } from '../../workflows/appeals/index.ts';
import { LOOSE } from '../inbox/uploads.ts';
import { teamOf } from '../mailboxes.ts';
import { takeAppeal } from './take-appeal.ts';
import { takeRebuttal } from './take-rebuttal.ts';
import { takeVersion } from './take-version.ts';
import type { Take } from './take.ts';

const TAKERS: Record<Delivery['kind'], Take> = { version: takeVersion, rebuttal: takeRebuttal, appeal: takeAppeal };
const SUGGESTION = / ?(Did you mean "[^"]*"\?|Use one of: .*)/g;
const UNFIT_NAME = ['ENAMETOOLONG', 'EILSEQ'];

/** Intake writes for organizers. A team must see no path of this machine, and no hidden case as a suggestion. */
function wordFor(
  problem: Problem,
  { folder, files, secret }: { folder: string; files: string; secret: string[] },
): string {
  const mask = nameMask(secret, { matching: 'exact' });
  const { file } = problem;
  const isOwn = file !== null && file.startsWith(files + sep);
  const shown = isOwn
    ? relative(files, file)
    : file === null || isAbsolute(file) || file === basename(files)
      ? null
      : file;
  return describeProblem({ ...problem, file: shown })
    .replace(SUGGESTION, (suggestion) => (mask(suggestion) === suggestion ? suggestion : ''))
    .replaceAll(files + sep, '')
    .replaceAll(folder + sep, '');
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
  const secret = snapshot.cases.map(({ id }) => id).filter((id) => !known.has(id));
  const word = (problem: Problem): string => wordFor(problem, { folder: competition.folder, files, secret });
  if (delivery.problem !== null) return { isTaken: false, lines: [word(delivery.problem)] };
  try {
    const path = delivery.name === LOOSE ? files : join(files, delivery.name);
    const lines = await TAKERS[delivery.kind]({ competition, snapshot, delivery, team, path, word });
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
