/** What a case may have to compare a repair with, the strongest first. */
export const EVIDENCE_KINDS = ['reference', 'control', 'failure-log'] as const;
type EvidenceKind = (typeof EVIDENCE_KINDS)[number];

const EVIDENCE_TITLES: Record<EvidenceKind, string> = {
  reference: 'reference',
  control: 'control',
  'failure-log': 'failure log',
};

export interface CaseEvidence {
  has: EvidenceKind[];
  lacks: EvidenceKind[];
}

/** Such as "It has a control and a failure log, but no reference." */
export function describeEvidence({ has, lacks }: CaseEvidence): string {
  const list = (kinds: EvidenceKind[], article: string): string =>
    new Intl.ListFormat('en-GB').format(kinds.map((kind) => `${article} ${EVIDENCE_TITLES[kind]}`));
  return `It has ${[list(has, 'a'), list(lacks, 'no')].filter((part) => part !== '').join(', but ')}.`;
}

export function describeComparison({ has }: CaseEvidence): string {
  if (has.includes('reference')) return 'Repairs are compared with the reference.';
  if (has.includes('control')) return 'Repairs are compared with the control.';
  const log = has.includes('failure-log') ? ', the failure log' : '';
  return `Repairs are compared only with the unpatched build${log} and each other.`;
}

/** For a ranking. Null if every case has a reference. */
export function summarizeEvidence(cases: readonly CaseEvidence[]): string | null {
  const others = cases.filter(({ has }) => !has.includes('reference'));
  if (others.length === 0) return null;
  const controlled = others.filter(({ has }) => has.includes('control')).length;
  const parts = [
    [cases.length - others.length, 'a reference'],
    [controlled, 'a control'],
    [others.length - controlled, 'only the unpatched build and the other teams'],
  ] as const;
  const named = parts.flatMap(([count, what]) =>
    count === 0 ? [] : `${what} on ${count} case${count === 1 ? '' : 's'}`,
  );
  return `Repairs were compared with ${named.join(', and with ')}.`;
}

export interface TestCount {
  passed: number;
  failed: number;
  skipped: number;
}

/** The tests that a build's log reports, by the name of their runner. */
export type TestCounts = Record<string, TestCount>;

/** What a successful build is compared with the other teams' by, without its log being read again. */
export interface BuildOutline {
  /** Equal for builds that hold the same names, at about the same sizes. */
  shape: string;
  tests: TestCounts;
}
