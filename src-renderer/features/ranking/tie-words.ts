import type { TieBreak } from '../../../src-main/model/index.ts';
import type { Tie, TieStep } from '../../../src-main/scoring/index.ts';
import { humanize, plural } from '../../components/text/format.ts';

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

function describeStep({ criterion, value, contended, with_file_cache }: TieStep): string {
  const [name, format] = CRITERIA[criterion];
  const note = `${contended ? ', measured under contention' : ''}${with_file_cache ? ', file cache included' : ''}`;
  return value === null ? name : `${name}, ${format(value)}${note}`;
}

/** `note` fits a cell, and `story` has a line for each criterion. */
export function describeTie({ broken_by, shared, steps }: Tie): { note: string; story: string } {
  const endings = { decided: 'decided', equal: 'equal', skipped: 'skipped, since a tied team lacks the figure' };
  const story = steps.map((step) => `${humanize(describeStep(step))}: ${endings[step.result]}`).join('\n');
  const decisive = steps.find(({ criterion }) => criterion === broken_by);
  const equal = steps.findLast(({ result }) => result === 'equal');
  const unbroken = equal === undefined ? 'Shared' : `Equal on ${describeStep(equal)}`;
  return {
    note: decisive === undefined ? unbroken : `${shared ? 'Shared after' : 'By'} ${describeStep(decisive)}`,
    story: story || 'The track has no tie-breaks.',
  };
}
