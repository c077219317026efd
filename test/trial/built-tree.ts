import { expect } from 'vitest';
import { changedRunner } from '../../src-main/sandbox/runners/changed-runner.ts';
import { openRunner } from '../../src-main/sandbox/runners/runners.ts';
import { buildTree } from '../../src-main/trial/build/build-tree.ts';
import { driveSteps, inputStep, NO_FIXTURES } from '../../src-main/trial/driver/drive-steps.ts';
import { prepareCase } from '../../src-main/trial/prepare-case.ts';
import { withWorkbench } from '../../src-main/trial/workbench.ts';
import { loadTree } from '../../src-main/model/content/tree.ts';
import { closedAfterTest } from '../sandbox/harness.ts';
import { caseFiles, competitionOf } from '../support/competitions/competitions.ts';
import { openTestDocker } from '../support/engines/engines.ts';

/** Builds a case's source. `feed` gives inputs to its program, and `sandboxes` counts those opened so far. */
export async function onBuiltTree(kind: 'host' | 'docker', settings: object, use, source = 'unused\n') {
  const limits = { test_seconds: 60, ...settings.limits };
  const competition = competitionOf(
    caseFiles('c', { track: 'build', ...settings, limits }, { 'source/main.c': source }),
  );
  const { roster } = await competition.reading();
  const real = await closedAfterTest(kind === 'host' ? openRunner('host', { owner: 'test' }) : openTestDocker());
  let opened = 0;
  const runner = changedRunner(real, {
    open: (spec) => {
      opened += 1;
      return real.open(spec);
    },
  });
  const { store, blobs } = competition;
  const context = { store, runner, signal: new AbortController().signal, activity: { update: () => undefined, id: 1 } };
  const prepared = await prepareCase(context, roster.cases[0], roster.rules.tracks[0]);
  await withWorkbench(context, prepared, 100, async (bench) => {
    expect((await buildTree(bench, loadTree(blobs, prepared.version.source))).failure).toBeNull();
    async function feed(inputs: string[]) {
      const steps = inputs.map((text) => inputStep(bench, text, { blob: blobs.put(text), bytes: text.length }));
      const runs = [];
      for await (const { step, exitCode, limit, stdout } of driveSteps(bench, steps, NO_FIXTURES)) {
        runs[steps.indexOf(step)] = { ending: limit?.reason ?? exitCode, stdout: `${stdout}` };
      }
      return runs;
    }
    await use({ feed, sandboxes: () => opened });
  });
}
