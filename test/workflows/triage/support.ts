import { applyChange } from '../../../src-main/competition/changes/planned-change.ts';
import { rankSnapshot } from '../../../src-main/scoring/ranking/rank.ts';
import { inboxOf } from '../../../src-main/workflows/triage/inbox/inbox.ts';
import { planRuling } from '../../../src-main/workflows/triage/rulings.ts';
import { caseFiles, competitionOf, diffOf, rulesFile } from '../../support/competitions/competitions.ts';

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
  const competition = competitionOf(files);
  await competition.runs.start(HOST);
  return competition;
}

export async function standings(competition) {
  const { provisional, rows } = rankSnapshot(await competition.snapshot()).tracks[0];
  return [
    provisional ? 'provisional' : 'final',
    ...rows.map(({ rank, team, fraction }) => `${rank} ${team} ${fraction}`),
  ];
}

export async function findings(competition) {
  return (await inboxOf(competition)).filter(({ kind }) => kind === 'finding');
}

export async function rule(competition, caseId: string, ruling, who = 'Ada') {
  const { id } = (await findings(competition)).find((item) => item.case === caseId);
  return applyChange(competition, await planRuling(competition, [id], ruling), { ...SIGNED, who })[0];
}
