import { deepStrictEqual, strictEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { parse, stringify } from 'yaml';
import type { Architecture } from '../../../src-main/model/architecture.ts';
import { patchcourt } from '../../support/cli.ts';
import { diffOf, teamFiles } from '../../support/competitions/competition-files.ts';
import { writeFiles } from '../../support/files/write-files.ts';
import { range, type BenchOptions, type Figure } from '../row.ts';
import { checkAgreement, JOBS } from '../support/compare.ts';
import { BUILD_DEPENDENCIES, fetchPackage, PACKAGES, withValue, type DebianPackage } from './packages.ts';
import { imageOf } from '../support/engine.ts';
import { judgeFolder, verdictsIn } from '../support/patchcourt.ts';
import { chrootFor, patchPackage, requireSbuild, sbuild } from './sbuild.ts';

const WRONG = 'still_undeclared';

interface Comparison {
  arch: Architecture;
  /** How it is built, as in "natively". */
  how: string;
  times: number;
  packages?: DebianPackage[];
  patches?: number;
}

/** Imports a package and breaks it. As in Build-Bench, the case has no reference. Returns a writer of its patches. */
async function addCase(competition: string, subject: DebianPackage, arch: Architecture) {
  const { name, file } = subject;
  const imported = await patchcourt(
    'import',
    'debian',
    await fetchPackage(subject),
    competition,
    '--arch',
    arch,
    '--id',
    name,
  );
  strictEqual(imported.status, 0, imported.stderr);
  const folder = join(competition, 'cases', name);
  const original = readFileSync(join(folder, 'source', file), 'utf8');
  const broken = withValue(original, 'undeclared');
  const settings = { ...parse(readFileSync(join(folder, 'case.yaml'), 'utf8')), packages: BUILD_DEPENDENCIES };
  writeFiles(folder, { 'case.yaml': stringify(settings), [`source/${file}`]: broken });
  return (team: number, value: number | string) =>
    writeFiles(competition, teamFiles(name, { [team]: diffOf(file, broken, withValue(original, value)) }));
}

export async function compareWithSbuild({ full, folder }: BenchOptions, comparison: Comparison): Promise<Figure[]> {
  const { arch, how, times, packages = PACKAGES, patches = 5 } = comparison;
  requireSbuild();
  const [competition, chroot] = [join(folder, 'cup'), await chrootFor(arch)];
  await imageOf({ settings: { packages: BUILD_DEPENDENCIES, arch } }, folder);
  const [writers, sample] = [[], [] as string[]];
  for (const subject of packages) {
    writers.push(await addCase(competition, subject, arch));
    for (const number of range(patches)) writers.at(-1)(number, number);
    for (const number of range(full ? patches : 1))
      sample.push(await patchPackage(join(folder, `${subject.name}-${number}`), subject, number));
  }

  const ours = await judgeFolder(competition, JOBS);
  const limit = pLimit(JOBS);
  const builds = await Promise.all(sample.map((each) => limit(sbuild, each, arch, chroot)));
  const count = packages.length * patches;
  strictEqual(ours.builds, count, 'Every patch should be built.');
  checkAgreement(
    await verdictsIn(competition),
    builds.map(({ result }) => result),
    true,
  );

  // Patches that pass cannot show that a side checks anything, so both also judge one that fails, off the clock.
  writers[0](patches, WRONG);
  const wrong = await patchPackage(join(folder, 'wrong'), packages[0], WRONG);
  const [refused] = await Promise.all([sbuild(wrong, arch, chroot), judgeFolder(competition, JOBS)]);
  const verdicts = await verdictsIn(competition);
  deepStrictEqual([refused.result, verdicts.filter(Boolean).length], [false, count], 'The wrong patch should fail.');

  // The builds' own times are added up, since a sample's last build would leave a job idle.
  const sampleSeconds = builds.reduce((sum, { seconds }) => sum + seconds, 0);
  const sbuildSeconds = (sampleSeconds * count) / sample.length / JOBS;
  const ratio = sbuildSeconds / ours.seconds;
  const scaled = full ? '' : ` (scaled from ${sample.length} of the patches)`;
  return [
    {
      work: `Debian's ${packages.map(({ name }) => name).join(', ')}, ${patches} patches each, ${how}`,
      measured: `${ours.seconds.toFixed(1)} s; sbuild ${sbuildSeconds.toFixed(0)} s${scaled}`,
      reached: `${ratio.toFixed(2)} times as fast`,
      target: times === 1 ? 'no slower' : `at least ${times} times`,
      met: ratio >= times,
    },
  ];
}
