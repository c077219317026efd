import type { AuditVerdict, Finding, JudgedFinding, PatchFacts, Track } from '../../model/index.ts';
import type { Rulings } from './rulings.ts';

/** A finding made while running may be absent from a rerun. An organizer's upholding of that finding still stands. */
function upheldEarlier(rulings: Rulings, caseId: string, { applied, findings }: PatchFacts): Finding[] {
  const message = 'An organizer upheld this finding on an earlier run of the same change.';
  return (applied === null ? [] : rulings.upheldRules(caseId, applied.change))
    .filter((rule) => !findings.some((finding) => finding.rule === rule))
    .map((rule) => ({ rule, severity: 'review', path: null, line: null, side: 'new', message }));
}

/** Lays the track's severities over the findings, and then the organizers' rulings. */
export function judgeFindings(track: Track, rulings: Rulings, caseId: string, patch: PatchFacts): JudgedFinding[] {
  return [...patch.findings, ...upheldEarlier(rulings, caseId, patch)].flatMap((finding) => {
    const setting = Object.hasOwn(track.audit.rules, finding.rule) ? track.audit.rules[finding.rule] : undefined;
    if (setting === 'off') return [];
    const entry =
      patch.applied === null ? null : rulings.finding(caseId, patch.applied.change, finding.rule, finding.occasions);
    return [{ ...finding, severity: setting ?? finding.severity, ruling: entry?.decision.ruling ?? null }];
  });
}

export function findingVerdict({ severity, ruling }: JudgedFinding): AuditVerdict {
  return ruling === 'clear' ? 'pass' : ruling === 'uphold' ? 'reject' : severity;
}

export function auditVerdict(patch: PatchFacts, findings: readonly JudgedFinding[]): AuditVerdict {
  const verdicts = findings.map(findingVerdict);
  if (verdicts.includes('reject') || patch.refusal?.reason === 'forbidden-path') return 'reject';
  return verdicts.includes('review') ? 'review' : 'pass';
}
