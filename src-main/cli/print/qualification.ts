import type { BuildError, Qualification, QualificationResult } from '../../model/index.ts';
import type { CaseCheck } from '../../workflows/cases/index.ts';

const RESULTS: Record<QualificationResult, string> = {
  'fails-as-recorded': 'fails as recorded',
  'fails-otherwise': 'fails otherwise',
  'fails-for-environment': 'fails for the environment',
  flaky: 'flaky',
  builds: 'builds',
  'cannot-tell': 'cannot tell',
  'no-record': 'fails with no record',
};

function describeError(label: string, error: BuildError | null): string {
  if (error === null) return `${label}: it builds`;
  const place = [error.stage && `${error.stage} stage`, error.line && `line ${error.line}`].filter(Boolean).join(', ');
  return `${label}${place && ` (${place})`}: ${error.text.replace(/\p{Cc}/gu, ' ')}`;
}

/** The recorded error, then the observed one, or that of each try if the tries differ. */
export function describeErrors({ result, recorded, tries }: Qualification): string[] {
  const shown = result === 'flaky' ? tries : tries.slice(0, 1);
  return [
    ...(recorded === null ? [] : [describeError('recorded', recorded)]),
    ...shown.map(({ error }, at) => describeError(shown.length > 1 ? `try ${at + 1}` : 'observed', error)),
  ];
}

/** One line that counts the cases by result, or none if no case has a failure to compare. */
export function describeQualifications(checks: readonly CaseCheck[]): string[] {
  const results = checks.flatMap(({ qualification }) => qualification?.result ?? []);
  if (results.every((result) => result === 'builds' || result === 'no-record')) return [];
  const counts = Object.entries(RESULTS).flatMap(([result, words]) => {
    const count = results.filter((each) => each === result).length;
    return count === 0 ? [] : `${words}: ${count}`;
  });
  return [`Unpatched, ${counts.join(', ')}.`];
}
