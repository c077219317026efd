import { onTestFinished } from 'vitest';
import { Competition } from '../../../src-main/competition/competition.ts';
import { readJson } from '../../../src-main/model/content/blobs.ts';
import { resultJson } from '../../../src-main/scoring/report/results-json.ts';
import { caseFiles, diffOf, rulesFile, type Files } from './competition-files.ts';
import { scratchFolder } from '../files/scratch.ts';

export { caseFiles, diffOf, rulesFile, teamFiles, under } from './competition-files.ts';

/** A shell program that should double its input, with a public and a private test. */
export const DOUBLE = {
  broken: 'read n\necho $n\n',
  fix: (line: string) => diffOf('double.sh', 'read n\necho $n\n', `read n\n${line}\n`),
  files: (id = 'double', settings = {}) =>
    caseFiles(
      id,
      { track: 'repair', build: 'sh -n double.sh', run: 'sh double.sh', ...settings },
      {
        'source/double.sh': DOUBLE.broken,
        'reference.diff': DOUBLE.fix('echo $((n * 2))'),
        'tests/public/two.in': '2\n',
        'tests/public/two.out': '4\n',
        'tests/private/five.in': '5\n',
        'tests/private/five.out': '10\n',
      },
    ),
};

export function openCompetition(folder: string) {
  const competition = Competition.open(folder);
  onTestFinished(() => competition.close());
  return competition;
}

export function competitionOf(files: Files) {
  return openCompetition(scratchFolder({ ...rulesFile(), ...files }));
}

export async function resultsOf(competition: Competition) {
  const snapshot = await competition.snapshot();
  return (await competition.verdicts(snapshot)).map((verdict, at) => resultJson(snapshot.results[at], verdict));
}

/** For each team: its labels or its outcome, then the reason if there is one. */
export async function verdictsByTeam(competition: Competition, caseId?: string) {
  const results = (await resultsOf(competition)).filter((result) => caseId === undefined || result.case === caseId);
  return Object.fromEntries(
    results.map(({ team, outcome, reason, patches }) => [
      team,
      outcome === 'judged'
        ? patches.map((patch) => [patch.label, patch.reason].filter(Boolean).join(' ')).join(', ')
        : [outcome, reason].filter(Boolean).join(' '),
    ]),
  );
}

export function testResultsOf(competition: Competition, team: string, caseId: string, suite: 'public' | 'private') {
  return readJson(
    competition.blobs,
    competition.store.attempts.selectedFor(team, caseId).facts.patches[0].suites[suite].results,
  );
}
