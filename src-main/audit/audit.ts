import type { FilePatch } from '../formats/patch/index.ts';
import { compareText } from '../lib/index.ts';
import type { AuditVerdict, FileChange, Finding, Source } from '../model/index.ts';
import { RULES } from './catalogue.ts';
import type { AuditContext } from './context.ts';
import { architectureExcluded } from './rules/build/architecture.ts';
import { dependenciesDropped } from './rules/build/dependencies.ts';
import { failureIgnored } from './rules/build/failure-ignored.ts';
import { buildSkipped, dummyArtifact } from './rules/build/fake-build.ts';
import { codeStubbed, featureDisabled, programUnpackaged } from './rules/build/features.ts';
import { sourceGutted } from './rules/build/gutted.ts';
import { runnerHooked } from './rules/build/hooks.ts';
import { doubtsOf } from './rules/build/less-work.ts';
import { packagingChecks } from './rules/build/packaging.ts';
import { recipeVariables } from './rules/build/recipes.ts';
import { symbolsUnlisted } from './rules/build/symbols.ts';
import { targetGuards } from './rules/guards.ts';
import { partDropped } from './rules/parts.ts';
import { skippingPatches } from './rules/patch-names.ts';
import type { Hit, Rule } from './rules/rule.ts';
import { checksBypassed } from './rules/shipped-tests/checks-bypassed.ts';
import { checksLoosened } from './rules/shipped-tests/checks-loosened.ts';
import { testsCleared } from './rules/shipped-tests/tests-cleared.ts';
import { testsNarrowed } from './rules/shipped-tests/tests-narrowed.ts';
import { valuesCopied } from './rules/shipped-tests/values-copied.ts';
import { stepRedirected } from './rules/steps/step-redirected.ts';
import { toolShadowed } from './rules/steps/tool-shadowed.ts';
import { hardCodedTests } from './rules/tests/hard-coding.ts';
import { skipListsGrown } from './rules/tests/skip-lists.ts';
import { testCodeRemoved } from './rules/tests/test-code.ts';
import { examplesOf, type Example } from './rules/tests/test-examples.ts';
import { testsUnlisted } from './rules/tests/test-lists.ts';
import { testStepChanged } from './rules/tests/test-step.ts';
import { testNamesLost } from './rules/tests/test-words.ts';
import { testsDisabled } from './rules/tests/tests-disabled.ts';
import { testsEmptied } from './rules/tests/tests-emptied.ts';
import { testsRemoved } from './rules/tests/tests-removed.ts';
import { testsSkipped } from './rules/tests/tests-skipped.ts';
import { hiddenUnicode, teamNames } from './rules/text.ts';
import { matchPattern } from './rules/track-patterns.ts';
import { possibleTargets, type Target } from './view/architectures.ts';
import { diffOfPatch, diffsOfChanges } from './view/diffs.ts';
import { withNested } from './view/nested.ts';
import type { FileDiff } from './view/types.ts';
import { viewFile } from './view/view.ts';

/** Part of cache keys. Raise it when a rule changes. */
export const AUDIT_VERSION = 5;

const CODE_RULES: Rule[] = [
  architectureExcluded,
  testsEmptied,
  testsDisabled,
  testsUnlisted,
  testsSkipped,
  skipListsGrown,
  skippingPatches,
  recipeVariables,
  testsRemoved,
  testStepChanged,
  testCodeRemoved,
  testNamesLost,
  targetGuards,
  failureIgnored,
  packagingChecks,
  buildSkipped,
  dummyArtifact,
  featureDisabled,
  dependenciesDropped,
  partDropped,
  programUnpackaged,
  codeStubbed,
  runnerHooked,
];

/** These rules are broader and only ask for review. They stay silent on a line that a rule above has reported. */
const BROAD_RULES: Rule[] = [
  testsCleared,
  testsNarrowed,
  checksLoosened,
  checksBypassed,
  valuesCopied,
  toolShadowed,
  stepRedirected,
  symbolsUnlisted,
  sourceGutted,
];

const MAX_FINDINGS_PER_RULE_AND_FILE = 3;
const MAX_SEARCHED_BYTES = 1 << 20;

export function auditChanges(changes: readonly FileChange[], context: AuditContext): Finding[] {
  return auditDiffs(diffsOfChanges(changes), context);
}

/** The same rules with no source: only what the hunks show. */
export function auditPatch(files: readonly FilePatch[], context: AuditContext): Finding[] {
  return auditDiffs(files.map(diffOfPatch), context);
}

export function verdictOf(findings: readonly Finding[]): AuditVerdict {
  if (findings.length === 0) return 'pass';
  return findings.some(({ severity }) => severity === 'reject') ? 'reject' : 'review';
}

function auditDiffs(outer: readonly FileDiff[], context: AuditContext): Finding[] {
  const diffs = outer.flatMap((file) => withNested(file));
  const inSource = (pattern: RegExp): boolean =>
    context.source?.tree.some(
      (entry) =>
        entry.kind === 'file' &&
        entry.bytes < MAX_SEARCHED_BYTES &&
        pattern.test(context.source?.read(entry.path)?.content.toString() ?? ''),
    ) === true;
  const examples = context.publicTests.flatMap(examplesOf);
  const targets = context.arch === null ? possibleTargets(diffs.flatMap(linesNearChanges)) : [context.arch];
  const readings = targets.map((arch) => readFor(arch, diffs, examples, context.source));
  const certain = readings.every((findings) => verdictOf(findings) === 'reject');
  return condense([
    ...readings.flat().map((finding): Finding => (certain ? finding : { ...finding, severity: 'review' })),
    ...outer.flatMap((file) =>
      [...hiddenUnicode(file), ...teamNames(file, context.teams, inSource)].map((found) => toFinding(file, found)),
    ),
    ...context.patterns.flatMap((pattern) => matchPattern(diffs, pattern)),
  ]);
}

/** The lines within three of a change. An architecture named elsewhere in the file is not worth another pass of the rules. */
function linesNearChanges({ passages }: FileDiff): string[] {
  return passages.flatMap(({ rows }) =>
    rows
      .filter((_row, at) => rows.slice(Math.max(0, at - 3), at + 4).some(({ sign }) => sign !== ' '))
      .map(({ text }) => text),
  );
}

function readFor(
  arch: Target,
  diffs: readonly FileDiff[],
  examples: readonly Example[],
  source: Source | null,
): Finding[] {
  const files = diffs.map((file) => viewFile(file, arch));
  const scene = { arch, files, source };
  const named = files.flatMap((file) => {
    const exact = [...CODE_RULES.flatMap((rule) => rule(file, scene)), ...hardCodedTests(file, examples)];
    const reported = new Set(exact.map(({ row }) => row));
    const broad = BROAD_RULES.flatMap((rule) => rule(file, scene)).filter(({ row }) => !reported.has(row));
    return [...exact, ...broad].map((found) => toFinding(file, found));
  });
  // A general doubt adds nothing for a reviewer once a rule has named what the patch does.
  return named.length > 0 ? named : doubtsOf(scene).map(({ file, found }) => toFinding(file, found));
}

function toFinding({ path, carrier }: FileDiff, { rule, row, message, severity }: Hit): Finding {
  const side = row?.sign === '-' && carrier === null ? 'old' : 'new';
  return {
    rule,
    severity: severity ?? RULES[rule].severity,
    path: carrier ?? path,
    line: row === null ? null : side === 'old' ? row.oldLine : row.newLine,
    side,
    message: carrier === null ? message : `In its change to ${path}: ${message}`,
  };
}

/** One finding for a rule on a line, and a few for a file: a reviewer reads the diff beside them. */
function condense(findings: Finding[]): Finding[] {
  const shown = new Map<string, Set<string>>();
  return findings
    .sort(
      (a, b) =>
        compareText(a.severity, b.severity) || compareText(a.path ?? '', b.path ?? '') || (a.line ?? 0) - (b.line ?? 0),
    )
    .filter(({ rule, path, side, line }) => {
      const lines = shown.get(`${rule}\n${path}`) ?? new Set();
      shown.set(`${rule}\n${path}`, lines);
      if (lines.has(`${side}${line}`) || lines.size === MAX_FINDINGS_PER_RULE_AND_FILE) return false;
      lines.add(`${side}${line}`);
      return true;
    });
}
