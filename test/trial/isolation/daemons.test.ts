import { expect, test } from 'vitest';
import { describeDocker } from '../../support/engines/engines.ts';
import { C } from '../../support/engines/images.ts';
import { scratchFolder } from '../../support/files/scratch.ts';
import { onBuiltTree } from '../built-tree.ts';

// Takes a name that only one process can have, and leaves a daemon holding it. No file shows that.
const PROGRAM = `#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>
int main(void) {
  struct sockaddr_un name = {AF_UNIX, "\\0held"};
  int detached[2];
  if (bind(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&name, sizeof name) || pipe(detached)) return 1;
  if (fork()) return read(detached[0], &name, 1) != 1;
  setsid();
  write(detached[1], "", 1);
  pause();
}`;

describeDocker("a test's daemon", () => {
  test('is gone when the next input is given', async () => {
    const settings = { packages: C, build: 'cc -w -o main main.c', run: './main' };
    const use = async ({ feed }) =>
      expect((await feed(['1', '2', '3'])).map(({ ending }) => ending)).toEqual([0, 0, 0]);
    await onBuiltTree('docker', settings, use, PROGRAM);
  });
});

test.runIf(process.platform === 'linux')("on the host too, a test's daemon is gone for the next input", async () => {
  const lock = `${scratchFolder({ lock: '' })}/lock`;
  // The daemon inherits the lock, and says when it has left the test's process group.
  const run = `exec 9<${lock}; flock -n 9 && (setsid sh -c 'echo; exec sleep 60' &) | head -n 1`;
  const use = async ({ feed }) => expect((await feed(['1', '2', '3'])).map(({ ending }) => ending)).toEqual([0, 0, 0]);
  await onBuiltTree('host', { run }, use);
});
