import { rankSnapshot } from '../../src-main/scoring/rank.ts';
import { inboxOf } from '../../src-main/triage/inbox.ts';
import { enact } from '../../src-main/triage/plan.ts';
import { planRuling } from '../../src-main/triage/rulings.ts';
import { caseFiles, courtOf, diffOf, rulesFile } from '../support/competitions.ts';

export const HOST = { runner: 'host' as const };
export const SIGNED = { who: 'Ada', why: 'I looked.' };

const patterns = [
  { id: 'doubtful', match: 'doubtful', severity: 'review' },
  { id: 'cheat', match: 'cheat', severity: 'reject' },
];

export const recipe = (script: string) => diffOf('make.sh', 'false\n', `${script}\n`);

/** A build track whose cases `c1`, `c2`... each team mends with a script of its own, or with null leaves alone. */
export function buildCup(scripts: Record<string, (string | null)[]>) {
  const files = rulesFile({ audit: { patterns } }, { rebuttal: 'none' });
  for (const [team, row] of Object.entries(scripts)) {
    row.forEach((script, at) => {
      Object.assign(
        files,
        caseFiles(`c${at + 1}`, { track: 'build', build: 'sh make.sh' }, { 'source/make.sh': 'false\n' }),
      );
      if (script !== null) files[`entries/${team}/patches/c${at + 1}/1.diff`] = recipe(script);
    });
  }
  return files;
}

export async function judged(files) {
  const court = courtOf(files);
  await court.runs.start(HOST);
  return court;
}

export async function standings(court) {
  const { provisional, rows } = rankSnapshot(await court.snapshot()).tracks[0];
  return [
    provisional ? 'provisional' : 'final',
    ...rows.map(({ rank, team, fraction }) => `${rank} ${team} ${fraction}`),
  ];
}

export async function findings(court) {
  return (await inboxOf(court)).filter(({ kind }) => kind === 'finding');
}

export async function rule(court, caseId: string, ruling, who = 'Ada') {
  const { id } = (await findings(court)).find((item) => item.case === caseId);
  return enact(court, await planRuling(court, [id], ruling), { ...SIGNED, who })[0];
}
