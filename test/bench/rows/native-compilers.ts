import { ok } from 'node:assert';
import { join } from 'node:path';
import { meanBy } from 'es-toolkit';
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
// One build of a few seconds says little on a machine whose speed drifts, so the two quick sides take turns.
const TURNS = 3;

/** Judges one patch. With `isRerun`, `rerun_share` then judges it again, wholly emulated. */
async function buildsOf(folder: string, workload: Workload, patch: Files, { passes = true, isRerun = false } = {}) {
  await imageOf(workload, folder);
  const rules = { reproducibility: { rerun_share: isRerun ? 1 : 0 } };
  writeCompetition(folder, workload, [patch], { track: { compiler_cache: false }, rules });
  await judgeFolder(folder, 1);
  // No command prints a rerun's build.
  const database = openSqlite(join(folder, '.patchcourt/patchcourt.sqlite'), { readonly: true });
  const attempts = database.prepare('SELECT facts FROM attempts ORDER BY id').pluck().all() as string[];
  database.close();
  const [first, rerun] = attempts
    .slice(isRerun ? -2 : -1)
    .map((facts) => (JSON.parse(facts) as AttemptFacts).patches[0]);
  checkAgreement(await verdictsIn(folder), isRerun ? [rerun.suites.private?.failure === null] : [], passes);
  ok(!workload.settings.arch || first.build.nativeCompilers, first.build.whyEmulated);
  ok(!isRerun || rerun.build.whyEmulated, 'The rerun should be emulated.');
  return { first: first.build, rerun: rerun?.build };
}

const meanSeconds = (builds: BuildFacts[]) => meanBy(builds, ({ seconds }) => seconds);

export const measure: Row = async ({ folder }) => {
  const small = manyFiles(2, FOREIGN_ARCH);
  await buildsOf(join(folder, 'failure'), small, small.failures[0], { passes: false, isRerun: true });
  const [foreign, own] = [FOREIGN_ARCH, undefined].map((arch) => manyFiles(FILES, arch, FUNCTIONS));
  const [ownBuilds, foreignBuilds] = [[], []] as Awaited<ReturnType<typeof buildsOf>>[][];
  for (const [turn, patch] of repairsOf(own, TURNS).entries()) {
    ownBuilds.push(await buildsOf(join(folder, 'own'), own, patch));
    foreignBuilds.push(await buildsOf(join(folder, 'foreign'), foreign, patch, { isRerun: turn === TURNS - 1 }));
  }
  const [native, helped] = [ownBuilds, foreignBuilds].map((builds) => meanSeconds(builds.map(({ first }) => first)));
  const emulated = foreignBuilds.at(-1).rerun.seconds;
  const [overEmulation, ofNative] = [emulated / helped, helped / native];
  return [
    {
      work: `A compile-bound ${FOREIGN_ARCH} build of ${FILES} files, with no compiler cache`,
      measured: `${helped.toFixed(1)} s; emulated ${emulated.toFixed(1)} s; native ${native.toFixed(1)} s`,
      reached: `${overEmulation.toFixed(1)} times as fast, and ${ofNative.toFixed(2)} times a native build`,
      target: `at least ${TARGET.overEmulation} times, and within ${TARGET.ofNative} times`,
      met: overEmulation >= TARGET.overEmulation && ofNative <= TARGET.ofNative,
    },
  ];
};
