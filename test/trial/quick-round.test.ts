import { expect, test } from 'vitest';
import { DEFAULT_LIMITS, MIB } from '../../src-main/model/settings/limits.ts';
import { driveSteps, inputStep, NO_FIXTURES } from '../../src-main/trial/driver/drive-steps.ts';
import { closedAfterTest, openSandbox } from '../sandbox/harness.ts';
import { describeDocker, openTestDocker } from '../support/engines/engines.ts';
import { scratchBlobs } from '../support/files/scratch.ts';

const PROGRAM = String.raw`
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#define ON(word) if (!strcmp(line, word))
int main(int count, char **words) {
  char line[99];
  scanf("%s", line);
  ON("group") printf("%d", getpgrp());
  ON("looks") { fopen("look", "w"); usleep(50000); printf("%d %s", access("beat", F_OK), words[1]); unlink("look"); }
  ON("tells") { fflush(stdout); execlp("sh", "sh", "-c", "env | sort; ulimit -a; ls /proc/self/fd; grep Sig[BI] /proc/self/status", NULL); }
  ON("fails") return 3;
  ON("claims-a-kill") return 137;
  ON("complains") fputs("oh", stderr);
  ON("rants") { static char text[17 << 20]; if (write(2, text, sizeof text) < (long) sizeof text) return 9; }
  ON("crashes") abort();
  ON("floods") for (;;) puts("y");
  ON("hoards") for (;;) memset(malloc(1 << 20), 1, 1 << 20);
  ON("dawdles") usleep(1400000);
  ON("loops") pause();
  ON("leaves-a-child") if (!fork()) { while (access("look", F_OK)) usleep(1000); fopen("beat", "w"); _exit(0); }
  ON("ends-its-group") { signal(SIGTERM, SIG_IGN); kill(0, SIGTERM); usleep(50000); }
  ON("kills-its-group") kill(0, SIGKILL);
  ON("kills-all") kill(-1, SIGKILL);
  puts(line);
}`;

/** Feeds words to the program. A quoted command is not plain, so each of its steps has a timer of its own. */
async function openProgram() {
  const { run, sandbox, spec } = await openSandbox(await closedAfterTest(openTestDocker()), { memoryBytes: 96 * MIB });
  await run('mkdir src; printf %s "$1" | cc -w -x c -o src/program -', { args: [PROGRAM] });
  const blobs = scratchBlobs();
  const bench = { store: { blobs }, sandbox, work: '/work', measured: null };
  const feedWith =
    (command) =>
    async (words, test_seconds = 60, test_output_mb = 0.01) => {
      const limits = { ...DEFAULT_LIMITS, test_seconds, test_output_mb };
      Object.assign(bench, { prepared: { limits, image: spec.image, version: { settings: { run: command } } } });
      const steps = words.map((word) => inputStep(bench, word, { blob: blobs.put(word), bytes: word.length }));
      const runs = [];
      for await (const { step, exitCode, limit, stdout, stderr } of driveSteps(bench, steps, NO_FIXTURES)) {
        runs[steps.indexOf(step)] = { ending: limit?.reason ?? exitCode, stdout: `${stdout}`, stderr: `${stderr}` };
      }
      return runs;
    };
  return { quickly: feedWith('./program  argument'), oneByOne: feedWith("'./program' argument") };
}

describeDocker('a quick round', () => {
  test('runs plain steps in one process group, and hands the rest over after one that started a process', async () => {
    const { quickly, oneByOne } = await openProgram();
    const words = ['group', 'fails', 'group', 'leaves-a-child', 'group', 'group'];
    const groups = async (feed) =>
      new Set((await feed(words)).map(({ stdout }) => stdout).filter((text) => /^\d/.test(text)));
    expect((await groups(oneByOne)).size).toBe(4);
    // A round also ends when the machine is slow.
    await expect.poll(async () => (await groups(quickly)).size, { timeout: 30_000 }).toBe(3);
  });

  test('leaves the next step the disk that its last one filled with errors', async () => {
    const { quickly } = await openProgram();
    // The disk has room for one of them.
    expect((await quickly(['rants', 'rants'], 60, 20)).map(({ ending }) => ending)).toEqual([0, 0]);
  });

  test('ends every step as a timer and a shell of its own would', async () => {
    const { quickly, oneByOne } = await openProgram();
    const endings = {
      tells: 0,
      fails: 3,
      'claims-a-kill': 137,
      complains: 0,
      crashes: 134,
      floods: 'output-limit',
      hoards: 'out-of-memory',
      dawdles: 'timeout',
      loops: 'timeout',
      'leaves-a-child': 0,
      'ends-its-group': 143,
      'kills-its-group': 137,
      'kills-all': 'driver-killed',
    };
    for (const [word, ending] of Object.entries(endings)) {
      const words = ['first', word, 'looks'];
      const seconds = ending === 'timeout' ? 1 : 60;
      const runs = await quickly(words, seconds);
      expect([word, ...runs.map((run) => run.ending)]).toEqual([word, 0, ending, 0]);
      expect(runs[2].stdout).toBe('-1 argumentlooks\n');
      expect(runs).toEqual(await oneByOne(words, seconds));
    }
  });
});
