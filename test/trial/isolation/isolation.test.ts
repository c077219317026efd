import { describe, expect, onTestFinished, test } from 'vitest';
import { importBusybox } from '../../support/engines/busybox.ts';
import { describeDocker } from '../../support/engines/engines.ts';
import { C, MINIMAL } from '../../support/engines/images.ts';
import { lacksProgram } from '../../support/engines/rig.ts';
import { onBuiltTree } from '../built-tree.ts';

// Files made within one second, in another order than that of their names.
const BUILD = `mkdir -p sub/empty; echo built >sub/b; sleep 0.02; echo built >a; chmod 775 a; ln a hard; ln -s a link
  echo kept >"$HOME/cache"; : >'odd
  name'`;
// Each input is a shell program, which runs after this description of what it finds.
const LOOK = `ls -A .. ../tests | grep -v -x -e in -e out -e suite; cat a sub/b "$HOME/cache"; readlink link
  find . "$HOME" ! -type d -exec stat -c '%n %f %h %s' {} + | sed "s|$HOME||" | sort; find . -type d -exec stat -c '%n %f' {} + | sort
  stat -c '%y %n' a sub/b | sort | cut -d ' ' -f 4; [ "$HOME" != /tmp ] || ls -A /dev/shm`;
const SETTINGS = { build: BUILD, run: `${LOOK}; eval "$(cat)"` };

const ADDITIONS = [
  'echo x >new',
  'mkdir -p sub/empty/deep; : >sub/empty/deep/"x\ny"; : >"$(printf \'\\377\')"',
  ': >../beside; : >../tests/beside; : >"$HOME/.left"; : >"$TMPDIR/left"',
  '[ "$HOME" != /tmp ] || : >/dev/shm/left',
];
const CHANGES = [
  'cp -p a ../saved; echo BUILT >a; touch -r ../saved a; rm ../saved',
  'rm sub/b',
  'chmod 600 a',
  'touch sub/b',
  'rm link; ln -s sub/b link',
  'echo more >>"$HOME/cache"',
  'mkdir -p locked/deeper; chmod 0 locked/deeper locked; chmod 500 sub',
];

const COUNTER = `#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
int main(void) {
  int file = open("count", O_RDWR), order = getchar();
  volatile char *count = mmap(0, 1, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  printf("%c %d", *count, (int) lseek(file, 0, SEEK_END));
  if (order == 'm') ++*count;
  if (order == 'a') write(file, "0", 1);
}`;

/** Runs each input with a look after it, and expects all of them to find what the first found. */
async function expectCleanStarts(feed, inputs) {
  const runs = await feed([':', ...inputs.flatMap((input) => [input, ':'])]);
  expect(runs[0].stdout).toContain('built\nbuilt\nkept\na\n');
  expect(runs).toEqual(runs.map(() => runs[0]));
}

describe('on the host runner', () => {
  test('each input finds the files as they were built, with no second build', async () => {
    await onBuiltTree('host', SETTINGS, async ({ feed, sandboxes }) => {
      await expectCleanStarts(feed, [...ADDITIONS, ...CHANGES]);
      expect(sandboxes()).toBe(1);
    });
  });

  test('an input that cleans up after an earlier one does not hide it', async () => {
    await onBuiltTree('host', { run: 'sh' }, async ({ feed }) => {
      const runs = await feed([':', 'echo left >x', 'cat x; rm -f x']);
      expect(runs[2].stdout).toBe('');
    });
  });

  test('an input cannot rewrite the next', async () => {
    await onBuiltTree('host', { run: 'sh' }, async ({ feed }) => {
      const runs = await feed(['echo echo defaced >../tests/in/1', 'echo intact']);
      expect(runs[1].stdout).toBe('intact\n');
    });
  });

  test.for([
    ['too large to copy', 'dd if=/dev/null of=huge bs=1048576 seek=130'],
    ['not all kept by tar', 'node -e "net.createServer().listen(\'./s\', () => process.kill(process.pid, 9))"; true'],
  ])('a tree that is %s is built again', async ([, make]) => {
    await onBuiltTree('host', { build: `: >built; ${make}`, run: 'sh' }, async ({ feed, sandboxes }) => {
      await feed(['rm built']);
      expect(await feed(['ls built'])).toEqual([{ ending: 0, stdout: 'built\n' }]);
      expect(sandboxes()).toBe(2);
    });
  });
});

describeDocker('in a container', () => {
  test('each input finds the files as they were built, with no second build', async () => {
    await onBuiltTree('docker', { ...SETTINGS, packages: C }, async ({ feed, sandboxes }) => {
      await expectCleanStarts(feed, [...ADDITIONS, ...CHANGES]);
      expect(sandboxes()).toBe(1);
    });
  });

  test.skipIf(lacksProgram('busybox', 'BusyBox images'))('so it does with nothing but BusyBox', async () => {
    const { tag, remove } = importBusybox();
    onTestFinished(remove);
    await onBuiltTree('docker', { ...SETTINGS, image: tag }, async ({ feed, sandboxes }) => {
      await expectCleanStarts(feed, ADDITIONS);
      expect(sandboxes()).toBe(1);
      await expectCleanStarts(feed, CHANGES.slice(0, 2));
    });
  });

  test('so it does under QEMU', async () => {
    const settings = { build: 'echo built >a', run: 'sh', packages: MINIMAL, arch: 'riscv64' };
    await onBuiltTree('docker', settings, async ({ feed, sandboxes }) => {
      await feed([': >new; echo changed >a']);
      expect(await feed(['ls new; cat a'])).toEqual([{ ending: 0, stdout: 'built\n' }]);
      expect(sandboxes()).toBe(1);
    });
  });

  test('a quick round gives what inputs give alone, also if they write through a memory map', async () => {
    const settings = { packages: C, build: 'cc -w -o main main.c; printf 0 >count', run: './main' };
    for (const word of ['reads', 'maps', 'appends']) {
      const use = async ({ feed }) => {
        const together = await feed(['reads', word, word, 'reads']);
        expect(together).toEqual(together.map(() => ({ ending: 0, stdout: '0 1' })));
        expect(await feed([word])).toEqual([together[1]]);
      };
      await onBuiltTree('docker', settings, use, COUNTER);
    }
  });
});
