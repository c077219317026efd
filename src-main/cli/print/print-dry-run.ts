import type { Hash } from '../../lib/index.ts';
import { MIB, type AttemptFacts, type Blobs, type PatchFacts, type PatchVerdict } from '../../model/index.ts';
import type { DryRun } from '../../workflows/dry-run/index.ts';
import { describePatch, describeVerdict } from './describe-verdict.ts';
import { print } from './output.ts';

const LOG_TAIL_LINES = 15;

function printTail(blobs: Blobs, blob: Hash): void {
  const log = blobs.read(blob).subarray(-8192).toString('utf8').trimEnd();
  for (const line of log === '' ? [] : log.split('\n').slice(-LOG_TAIL_LINES)) print(`    | ${line}`);
}

function printPatch(blobs: Blobs, facts: PatchFacts, verdict: PatchVerdict, isLabelled: boolean): void {
  const said = [isLabelled ? describePatch(verdict) : null, verdict.failure?.message].filter(Boolean).join('. ');
  print(`  ${facts.name}: ${said || 'passes'}`);
  for (const note of facts.notes) print(`    note: ${note}`);
  if (facts.build?.nativeCompilers) print('    built with native compilers');
  if (facts.build?.whyEmulated) print(`    built with emulated compilers. ${facts.build.whyEmulated}`);
  for (const { severity, rule, path, line, message } of verdict.findings) {
    print(`    audit ${severity} (${rule}) ${[path, line].filter(Boolean).join(':')} ${message}`);
  }
  if (facts.build?.failure) printTail(blobs, facts.build.log);
}

function printAgent(blobs: Blobs, { stages, usage }: AttemptFacts): void {
  const log = stages.find(({ name }) => name === 'invoke-agent')?.log;
  if (log) printTail(blobs, log);
  const figures = [
    ['response', usage.responseSeconds?.toFixed(1), 's'],
    ['CPU', usage.cpuSeconds?.toFixed(1), 's'],
    ['peak memory', usage.peakMemoryBytes && Math.round(usage.peakMemoryBytes / MIB), 'MiB'],
    ['model', usage.tokens, 'tokens'],
    ['cost', usage.costUsd?.toFixed(4), 'USD'],
  ].filter(([, figure]) => figure !== null && figure !== undefined);
  if (figures.length > 0) print(`  ${figures.map((figure) => figure.join(' ')).join(', ')}`);
}

export function printDryRun(blobs: Blobs, { results, scores, voidCases }: DryRun): void {
  for (const { attempt, verdict } of results) {
    const { stages, mishap, notes, patches } = attempt.facts;
    print(`${attempt.case}: ${describeVerdict(verdict)}`);
    print(`  ${stages.map(({ name, status }) => `${name} ${status}`).join(', ')}`);
    printAgent(blobs, attempt.facts);
    for (const line of [mishap?.message ?? [], notes].flat()) print(`  ${line}`);
    verdict.patches.forEach(
      (patch, at) => patches[at] && printPatch(blobs, patches[at], patch, verdict.outcome === 'judged'),
    );
  }
  for (const id of voidCases) print(`${id}: void, since it passes as it stands`);
  for (const { track, score } of scores) {
    if (score !== null) print(`Score on what was tried of ${track}: ${Number(score.toFixed(4))}`);
  }
}
