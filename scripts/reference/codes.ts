import { RULE_DETAILS, RULES, type RuleDescription } from '../../src-main/audit/catalogue.ts';
import { KINDS } from '../../src-main/calibration/health/weaknesses.ts';
import { FAULT_REASONS } from '../../src-main/lib/fault-reasons.ts';
import { CAVEATS } from '../../src-main/model/codes/caveats.ts';
import { LABEL_MEANINGS, OUTCOME_MEANINGS } from '../../src-main/model/codes/outcomes.ts';
import { CHECK_REASONS, STEP_REASONS, TEAM_REASONS } from '../../src-main/model/codes/reasons.ts';
import { MODEL_WAIT_SECONDS, RETRY_POLICY } from '../../src-main/trial/retry/policy.ts';
import { code, table } from './table.ts';

const INTRODUCTION = `# Codes

This page gives the meaning of each code in results, rankings and Triage. \`npm run reference\` writes it from the source.
Commands and settings are in [the reference](reference.md).`;

const OUTCOMES = `## Outcomes and labels

A result, which is one team's work on one case, has an outcome. On a patch-quality track each patch also has a label.
[Scoring](explanations/scoring.md) says what they earn.`;

const TEAM_FAILURES = `## Reasons of a team's failure

A failure has a \`reason\` and a \`message\`. For example, a patch whose build runs too long has the outcome
\`build-failure\` and the reason \`timeout\`.`;

const FAULTS = `## Reasons of an organizer fault

An organizer fault is not the team's failure. Mend the cause that the message names, and the next \`run\` judges the result
again. [Scoring](explanations/scoring.md) says how the result counts meanwhile.`;

const CHECKS = `## Reasons that \`check\` gives

\`patchcourt check\` lists each case's problems and warnings under the reasons of an organizer fault, and under these.
It also gives \`reference-fails\` or \`reference-unstable\` for tests that are set aside.`;

const CAVEATS_INTRODUCTION = `## Caveats of a ranking

A ranking is provisional while it has a caveat.`;

const WEAKNESSES = `## Weaknesses of a case

A weakness waits in [Triage](explanations/triage.md) until an organizer mends the case, voids it or accepts the weakness.
Its item there says what is at risk and what to do.`;

const RETRIES = `## Retry causes

Work is tried again for these causes, alike for every team. "Tries" is the most that may end for the cause, and "Who
answers" applies when the last try ends so too. [Reliability](explanations/reliability.md) explains the rules.

An earlier try that is **void** says nothing about the code. If a try that is **kept** ends unlike the last try, the
verdict has changed, and \`reproducibility.changed_verdict\` decides. If a try is **in doubt**, the organizer's side may
have caused the failure: the later try counts, and the patch gets the finding \`verdict-changed\` under every policy.`;

const AUDIT = `## Audit rules

A finding of the severity \`review\` counts as it ran until an organizer decides. A finding of the severity \`reject\` earns
no credit unless an organizer overrules it. The tables give each rule's usual severity, from which a single finding or a
track's settings may differ. [The audit](explanations/audit.md) explains the method and its limits.

These rules read the patch. Each example is a file and lines of its diff, for the target aarch64.`;

const AUDIT_OF_RUNS = `These rules look at what a patch did when it ran. Most compare its build with a baseline, such as the reference's build.`;

function codeTable<Row>(
  header: string[],
  rows: Record<string, Row>,
  cells: (row: Row, id: string) => string[],
): string {
  return table(
    header,
    Object.entries(rows).map(([id, row]) => [code(id), ...cells(row, id)]),
  );
}

const meanings = (name: string, rows: Record<string, string>): string =>
  codeTable([name, 'Meaning'], rows, (meaning) => [meaning]);

function retryTable(): string {
  return codeTable(['Cause', 'When', 'Tries', 'Earlier try', 'Who answers'], RETRY_POLICY, (rule) => [
    rule.when,
    Number.isFinite(rule.tries) ? String(rule.tries) : `For ${MODEL_WAIT_SECONDS.total} s`,
    rule.isVoid ? 'Void' : rule.isInDoubt ? 'In doubt' : 'Kept',
    rule.blame === 'organizer' ? 'Organizer' : 'Team',
  ]);
}

function auditTable(evidence: RuleDescription['evidence']): string {
  const rules = Object.fromEntries(Object.entries(RULES).filter(([, rule]) => rule.evidence === evidence));
  const details = new Map(Object.entries(RULE_DETAILS));
  return codeTable(['Rule', 'Severity', 'Meaning', 'Example'], rules, ({ severity, explanation, example }, id) => [
    code(severity),
    [explanation, details.get(id) ?? []].flat().join(' '),
    evidence === 'patch' ? example.split('\n').map(code).join('<br>') : example,
  ]);
}

/** The text of docs/codes.md. */
export function codesPage(): string {
  const page = [
    INTRODUCTION,
    OUTCOMES,
    meanings('Outcome', OUTCOME_MEANINGS),
    meanings('Label', LABEL_MEANINGS),
    TEAM_FAILURES,
    meanings('Reason', TEAM_REASONS),
    FAULTS,
    meanings('Reason', FAULT_REASONS),
    CHECKS,
    meanings('Reason', CHECK_REASONS),
    CAVEATS_INTRODUCTION,
    codeTable(['Caveat', 'Meaning', 'Cure'], CAVEATS, (cells) => cells),
    WEAKNESSES,
    codeTable(['Kind', 'Meaning'], KINDS, ({ when }) => [when]),
    RETRIES,
    retryTable(),
    "These reasons explain an earlier try or a script's answer, and are never the reason of a result.",
    meanings('Reason', STEP_REASONS),
    AUDIT,
    auditTable('patch'),
    AUDIT_OF_RUNS,
    auditTable('running'),
  ];
  return `${page.join('\n\n')}\n`;
}
