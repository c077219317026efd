import type { FilePatch } from '../formats/patch/index.ts';
import { compareText, finishAtOnce, finishInTurns, type Steps } from '../lib/index.ts';
import type { AuditPattern, AuditVerdict, FileChange, Finding, Source } from '../model/index.ts';
import { RULES } from './catalogue.ts';
import type { AuditContext } from './context.ts';
import { doubtsOf } from './rules/doubts/doubts.ts';
import { BROAD_RULES, CODE_RULES } from './rules/rule-lists.ts';
import type { Hit, Rule } from './rules/rule.ts';
import { hardCodedTests } from './rules/tests/hard-coding.ts';
import { examplesOf, type Example } from './rules/tests/test-examples.ts';
import { hiddenUnicode, teamNames } from './rules/text.ts';
import { matchPattern } from './rules/track-patterns.ts';
import { possibleTargets, type Target } from './view/architectures.ts';
import { completed } from './view/completed.ts';
import { diffOfPatch, diffsOfChanges } from './view/diffs.ts';
import { withNested } from './view/nested.ts';
import type { FileDiff } from './view/types.ts';
import { viewFile } from './view/view.ts';

/** Part of cache keys. Raise it when a rule changes. */
export const AUDIT_VERSION = 5;

const MAX_FINDINGS_PER_RULE_AND_FILE = 3;
const MAX_SEARCHED_BYTES = 1 << 20;

export function auditChanges(changes: readonly FileChange[], context: AuditContext): Finding[] {
  return finishAtOnce(auditDiffs(diffsOfChanges(changes), context));
}

/** Like `auditChanges`, but it lets other work run between two rules, such as the window that shares this thread. */
export function auditChangesInTurns(changes: readonly FileChange[], context: AuditContext): Promise<Finding[]> {
  return finishInTurns(auditDiffs(diffsOfChanges(changes), context));
}

/** The same rules with no source: only what the hunks show. */
export function auditPatch(files: readonly FilePatch[], context: AuditContext): Finding[] {
  return finishAtOnce(auditDiffs(files.map(diffOfPatch), context));
}

/** What one of a track's patterns finds, as a part of `auditChanges`. */
export function auditByPattern(changes: readonly FileChange[], source: Source, pattern: AuditPattern): Finding[] {
  return matchPattern(unfolded(diffsOfChanges(changes), source), pattern);
}

export function verdictOf(findings: readonly Finding[]): AuditVerdict {
  if (findings.length === 0) return 'pass';
  return findings.some(({ severity }) => severity === 'reject') ? 'reject' : 'review';
}

function unfolded(outer: readonly FileDiff[], source: Source | null): FileDiff[] {
  return outer.flatMap((file) => withNested(file)).map((file) => completed(file, source));
}

function* auditDiffs(outer: readonly FileDiff[], context: AuditContext): Steps<Finding[]> {
  const diffs = unfolded(outer, context.source);
  const inSource = (pattern: RegExp): boolean =>
    context.source?.tree.some(
      (entry) =>
        entry.kind === 'file' &&
        entry.bytes < MAX_SEARCHED_BYTES &&
        pattern.test(context.source?.read(entry.path)?.content.toString() ?? ''),
    ) === true;
  const examples = context.publicTests.flatMap(examplesOf);
  const targets = context.arch === null ? possibleTargets(diffs.flatMap(linesNearChanges)) : [context.arch];
  const readings: Finding[][] = [];
  for (const arch of targets) readings.push(yield* readFor(arch, diffs, examples, context.source));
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

function* readFor(
  arch: Target,
  diffs: readonly FileDiff[],
  examples: readonly Example[],
  source: Source | null,
): Steps<Finding[]> {
  const files = diffs.map((file) => viewFile(file, arch));
  const scene = { arch, files, source };
  const byFile: Finding[][] = [];
  for (const file of files) {
    const exact = [...(yield* hitsOf(CODE_RULES, file, scene)), ...hardCodedTests(file, examples)];
    const reported = new Set(exact.map(({ row }) => row));
    const broad = (yield* hitsOf(BROAD_RULES, file, scene)).filter(({ row }) => !reported.has(row));
    byFile.push([...exact, ...broad].map((found) => toFinding(file, found)));
  }
  const named = byFile.flat();
  // A general doubt adds nothing for a reviewer once a rule has named what the patch does.
  return named.length > 0 ? named : doubtsOf(scene).map(({ file, found }) => toFinding(file, found));
}

function* hitsOf(rules: readonly Rule[], ...subject: Parameters<Rule>): Steps<Hit[]> {
  const byRule: Hit[][] = [];
  for (const rule of rules) {
    yield;
    byRule.push(rule(...subject));
  }
  return byRule.flat();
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
