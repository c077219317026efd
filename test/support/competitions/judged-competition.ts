import { readRoster } from '../../../src-main/folder/read-roster.ts';
import { listPairs, type Pair } from '../../../src-main/judge/pairs.ts';
import { hashValue } from '../../../src-main/lib/hash.ts';
import { Store } from '../../../src-main/store/store.ts';
import { caseFiles, diffOf, rulesFile } from './competition-files.ts';
import { writeFiles } from '../files/scratch.ts';
import { findingOf, ATTEMPT_FAILURES, PATCH_FATES, patchOf, resultOf, type Play } from './snapshots.ts';

const numbers = (count: number) => Array.from({ length: count }, (_, at) => at + 1);

/** Mostly patches of every fate, some of them flagged, and now and then a mishap. Always the same for one name. */
export function playOf(name: string): NonNullable<Play> {
  const [fate, luck] = Buffer.from(hashValue(name), 'hex');
  if (luck < 12) return ATTEMPT_FAILURES[luck % ATTEMPT_FAILURES.length];
  const findings = luck < 36 ? [findingOf('tests-skipped', luck < 24 ? 'review' : 'reject')] : [];
  return { patches: [patchOf(PATCH_FATES[fate % PATCH_FATES.length], { content: name, findings })] };
}

/** Stores a result that counts, as the judge would, with nothing run. */
export function storeResult(store: Store, { track, entry, case: subject, inputs }: Pair, play: NonNullable<Play>) {
  const { facts, purpose, caseVersion, environment, finishedAt } = resultOf(0, track.id, entry.team, subject.id, play);
  const names = { track: track.id, team: entry.team, case: subject.id, entryVersion: entry.hash, inputs };
  return store.attempts.add({ ...names, facts, purpose, caseVersion, environment, finishedAt }, { counts: true });
}

/** Real folders, with a patch of every team for every case and a stored result for each. The tracks take turns. */
export async function writeJudgedCompetition(folder: string, size: { teams: number; cases: number }) {
  writeFiles(folder, rulesFile());
  for (const number of numbers(size.cases)) {
    const settings = { track: number % 2 === 0 ? 'build' : 'repair', image: 'any', build: 'make', run: './a.out' };
    const files = { 'source/main.c': `int fault${number};\n`, 'tests/public/1.in': '1\n', 'tests/public/1.out': '2\n' };
    writeFiles(
      folder,
      caseFiles(`case-${number}`, { ...settings, set: number % 7 === 0 ? 'hidden' : 'public' }, files),
    );
    for (const team of numbers(size.teams)) {
      const diff = diffOf('main.c', files['source/main.c'], `int repair${team};\n`);
      writeFiles(folder, { [`entries/team-${team}/patches/case-${number}/1.diff`]: diff });
    }
  }
  const store = new Store(folder);
  const pairs = listPairs(await readRoster(folder, store.blobs));
  store.connection.change(() => {
    for (const pair of pairs) storeResult(store, pair, playOf(`${pair.entry.team} ${pair.case.id}`));
  });
  store.close();
}
