import type { TieBreak } from '../../../src-main/model/index.ts';
import type { Tie, TieRound, TieStep } from '../../../src-main/scoring/index.ts';
import { humanize, MISSING, plural } from '../../components/text/format.ts';

// Not rounded any further: two figures that decided a tie must not look alike.
const seconds = (value: number): string => `${value} s`;

const CRITERIA: Record<TieBreak, [name: string, format: (value: number) => string]> = {
  'response-time': ['response time', seconds],
  'agent-time': ['agent time', seconds],
  'build-time': ['build time', seconds],
  'patch-size': ['patch size', (lines) => plural(lines, 'line')],
  'files-changed': ['files changed', (files) => plural(files, 'file')],
  tokens: ['tokens', (tokens) => plural(tokens, 'token')],
  cost: ['cost', (usd) => `$${usd}`],
  cpu: ['CPU time', seconds],
  memory: ['memory', (mebibytes) => `${mebibytes} MiB`],
  gpu: ['GPU time', seconds],
};

const CAUSES: Record<NonNullable<TieStep['cause']>, string> = {
  'no-common-case': 'the tied teams have no solved case in common',
  'compiler-cache': "a compiler cache helped a tied team's build",
  'not-measured': 'it was not measured for every tied team',
};

export function formatFigure(criterion: TieBreak, value: number | null): string {
  return value === null ? MISSING : CRITERIA[criterion][1](value);
}

function notesOn({ contended, with_file_cache }: Pick<TieStep, 'contended' | 'with_file_cache'>): string {
  return `${contended ? ', measured under contention' : ''}${with_file_cache ? ', file cache included' : ''}`;
}

function describeStep(step: TieStep): string {
  const { criterion, value, cases } = step;
  return `${CRITERIA[criterion][0]}, ${formatFigure(criterion, value)} on ${plural(cases, 'case')}${notesOn(step)}`;
}

/** Fits a cell of the ranking. */
export function describeTie({ broken_by, shared, steps }: Tie): string {
  const decisive = steps.findLast(({ criterion }) => criterion === broken_by);
  if (decisive !== undefined) return `${shared ? 'Shared after' : 'By'} ${describeStep(decisive)}`;
  const equal = steps.findLast(({ result }) => result === 'equal');
  if (equal !== undefined) return `Equal on ${describeStep(equal)}`;
  return steps.some(({ cause }) => cause === 'no-common-case') ? 'Shared: no solved case in common' : 'Shared';
}

/** What a round did for one of its teams. */
export function describeRound(round: TieRound, team: string): string {
  const { criterion, result, cause, figures } = round;
  const name = `${humanize(CRITERIA[criterion][0])}${notesOn(round)}`;
  if (cause !== undefined) return `${name}: skipped, since ${CAUSES[cause]}.`;
  if (result === 'equal') return `${name}: all equal.`;
  const own = figures.find((figure) => figure.team === team)?.value;
  const level = figures.filter(({ value }) => value === own).length - 1;
  return level === 0 ? `${name}: decided.` : `${name}: left this team tied with ${plural(level, 'other')}.`;
}
