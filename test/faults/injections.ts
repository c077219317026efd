import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import type { Competition } from '../../src-main/competition/competition.ts';
import { hashBytes } from '../../src-main/lib/hash.ts';
import { importBusybox } from '../support/engines/busybox.ts';
import { teamFiles } from '../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../support/files/scratch.ts';
import { BUILD, building, UNDISTURBED, type Cup } from './cup.ts';

export const mayMount = process.platform === 'linux' && process.getuid() === 0;

/** An image with a `VOLUME`, for the tests of one group. */
export function useImage() {
  let image: ReturnType<typeof importBusybox>;
  beforeAll(() => void (image = importBusybox({ changes: ['VOLUME /data'] })));
  afterAll(() => image.remove());
  return () => image.tag;
}

/** From 0 to 1, and the same for the same seed. */
export function fractionFor(seed: number) {
  return parseInt(hashBytes(`fault ${seed}`).slice(0, 8), 16) / 2 ** 32;
}

/** Whether the judge was still running. */
export async function killAfter(cup: Cup, milliseconds: number) {
  const run = cup.start('run', cup.folder, '--jobs', '2');
  const ended = cup.attend(run);
  await Promise.race([sleep(milliseconds), ended]);
  run.child.kill('SIGKILL');
  return (await ended).status === null;
}

export function smallDisk() {
  const folder = scratchFolder();
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=8m', 'tmpfs', folder]);
  onTestFinished(() => void execFileSync('umount', ['--lazy', folder]));
  return folder;
}

/** Returns the way to make room again. */
export function fillDisk({ folder }: Cup, leaveBytes = 0) {
  const [spare, ballast] = [join(folder, 'spare'), join(folder, 'ballast')];
  writeFileSync(spare, Buffer.alloc(leaveBytes));
  expect(() => writeFileSync(ballast, Buffer.alloc(16 << 20))).toThrow('ENOSPC');
  rmSync(spare);
  return () => rmSync(ballast);
}

const caseOf = async (competition: Competition) => (await competition.roster()).cases[0];
const referenceOf = async (competition: Competition) =>
  competition.store.calibrations.official((await caseOf(competition)).hash).reference[0];
const attemptOf = (competition: Competition) =>
  competition.store.attempts.selectedFor('square', 'double').facts.patches[0];

/** One blob of each kind, in a cup whose team `square` is judged. */
export const BLOBS = {
  source: () => hashBytes(BUILD),
  manifest: async (competition) => (await caseOf(competition)).source.manifest,
  'list of tests': async (competition) => (await caseOf(competition)).tests.private,
  'test input': () => hashBytes('5\n'),
  'expected output': () => hashBytes('10\n'),
  patch: (competition) => hashBytes(readFileSync(join(competition.folder, 'entries/triple/patches/double/1.diff'))),
  log: async (competition) => (await referenceOf(competition)).build.log,
  'list of artifacts': async (competition) => (await referenceOf(competition)).build.artifacts,
  results: (competition) => attemptOf(competition).suites.public.results,
} satisfies Record<string, (competition: Competition) => string | Promise<string>>;

/** Flips one bit of each, and returns a check that all are whole again but results, whose times never repeat. */
export async function damage(cup: Cup, kinds: string[]) {
  // The index remembers a file by its stamp, and does not read it again, once it is two seconds old.
  await sleep(2100);
  const paths = await cup.open((competition) =>
    Promise.all(kinds.map(async (kind) => competition.blobs.path(await BLOBS[kind](competition)))),
  );
  const contents = () => paths.map((path, at) => kinds[at] === 'results' || readFileSync(path, 'latin1'));
  const whole = contents();
  for (const path of paths)
    writeFileSync(
      path,
      readFileSync(path).map((byte, at) => (at === 0 ? byte ^ 1 : byte)),
    );
  return () => expect(contents()).toEqual(whole);
}

export const GREEDY_LIMITS = { memory_mb: 128, disk_mb: 16, processes: 64, output_mb: 8, log_mb: 1 };

const GREEDY = {
  forks: 'spawn() { while :; do sleep 600 & done; }; spawn',
  fills: 'cat /dev/zero >big || exit 1',
  floods: 'yes',
  litters: 'n=0; while [ $((n += 1)) -le 1000000 ]; do : >$n; done; exit 1',
};

/** They are judged in one slot while the gated team's build waits in the other. */
export async function judgeBesideGreedyEntries(cup: Cup) {
  const teams = Object.keys(GREEDY).map((name) => `greedy-${name}`);
  const diffs = Object.values(GREEDY).map((line, at) => [teams[at], building(line)]);
  writeFiles(cup.folder, teamFiles('double', Object.fromEntries(diffs)));
  const { status, stderr } = await cup.judge(async ({ output, child }) => {
    while (child.exitCode === null && !teams.every((team) => output.stderr.includes(`${team} on`))) await sleep(100);
  });
  expect(status, stderr).toBe(0);
  const invalid = (reason) => ({ outcome: 'judged', patches: [expect.objectContaining({ label: 'invalid', reason })] });
  expect(await cup.results()).toEqual({
    ...UNDISTURBED,
    'greedy-forks': invalid('process-limit'),
    'greedy-fills': invalid('disk-limit'),
    'greedy-floods': invalid('output-limit'),
    'greedy-litters': invalid(expect.stringMatching(/^(disk-limit|out-of-memory)$/)),
  });
  expect([await cup.ours('ps', '--all'), await cup.ours('volume', 'ls')]).toEqual([[], []]);
}
