import { ok } from 'node:assert';
import { join } from 'node:path';
import type { AttemptFacts } from '../../../src-main/model/facts/attempt.ts';
import type { BuildFacts } from '../../../src-main/model/facts/trial.ts';
import { openSqlite } from '../../../src-main/store/sqlite.ts';
import type { Row } from '../row.ts';
import { checkAgreement } from '../support/compare.ts';
import { FOREIGN_ARCH, imageOf } from '../support/engine.ts';
import { judgeFolder, repairsOf, verdictsIn, writeCompetition } from '../support/patchcourt.ts';
import { manyFiles, type Files, type Workload } from '../support/workloads.ts';

const FILES = 9;
// About 500 lines a file.
const FUNCTIONS = 32;
const TARGET = { overEmulation: 8, ofNative: 1.5 };

/** Judges one patch. On a foreign architecture `rerun_share` then judges it again, wholly emulated. */
async function buildsOf(folder: string, workload: Workload, patch: Files, passes: boolean) {
  await imageOf(workload, folder);
  const rules = { reproducibility: { rerun_share: workload.settings.arch ? 1 : 0 } };
  writeCompetition(folder, workload, [patch], { track: { compiler_cache: false }, rules });
  await judgeFolder(folder, 1);
  // No command prints a rerun's build.
  const database = openSqlite(join(folder, '.patchcourt/patchcourt.sqlite'), { readonly: true });
  const attempts = database.prepare('SELECT facts FROM attempts ORDER BY id').pluck().all() as string[];
  database.close();
  const [first, rerun] = attempts.map((facts) => (JSON.parse(facts) as AttemptFacts).patches[0]);
  checkAgreement(await verdictsIn(folder), rerun ? [rerun.suites.private?.failure === null] : [], passes);
  ok(!workload.settings.arch || (first.build.nativeCompilers && rerun.build.whyEmulated), first.build.whyEmulated);
  return { first: first.build, rerun: rerun?.build };
}

const describe = ({ seconds, cpuSeconds }: BuildFacts) =>
  `${seconds.toFixed(1)} s (${cpuSeconds?.toFixed(1)} s of CPU)`;

export const measure: Row = async ({ folder }) => {
  const small = manyFiles(2, FOREIGN_ARCH);
  await buildsOf(join(folder, 'failure'), small, small.failures[0], false);
  const [foreign, own] = [FOREIGN_ARCH, undefined].map((arch) => manyFiles(FILES, arch, FUNCTIONS));
  const [patch] = repairsOf(own, 1);
  const { first: native } = await buildsOf(join(folder, 'own'), own, patch, true);
  const { first: helped, rerun: emulated } = await buildsOf(join(folder, 'foreign'), foreign, patch, true);
  const [overEmulation, ofNative] = [emulated.seconds / helped.seconds, helped.seconds / native.seconds];
  return [
    {
      work: `A compile-bound ${FOREIGN_ARCH} build of ${FILES} files, with no compiler cache`,
      measured: `${describe(helped)}; emulated ${describe(emulated)}; native ${describe(native)}`,
      reached: `${overEmulation.toFixed(1)} times as fast, and ${ofNative.toFixed(2)} times a native build`,
      target: `at least ${TARGET.overEmulation} times, and within ${TARGET.ofNative} times`,
      met: overEmulation >= TARGET.overEmulation && ofNative <= TARGET.ofNative,
    },
  ];
};
