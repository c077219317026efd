import { expect, onTestFinished, test } from 'vitest';
import { accountIn } from '../../../src-main/sandbox/supervision/account.ts';
import {
  caseFiles,
  competitionOf,
  diffOf,
  teamFiles,
  verdictsByTeam,
} from '../../support/competitions/competitions.ts';
import { importBusybox } from '../../support/engines/busybox.ts';
import { describeDocker } from '../../support/engines/engines.ts';
import { C } from '../../support/engines/images.ts';
import { lacksProgram } from '../../support/engines/rig.ts';
import { onBuiltTree } from '../built-tree.ts';

/** What `script` prints in the build, and then in each of two tests. */
async function seenBy(kind: 'host' | 'docker', script: string, settings: object) {
  let seen: string[] = [];
  await onBuiltTree(kind, { build: `{ ${script}; } >seen 2>&1`, run: 'sh 2>&1', ...settings }, async ({ feed }) => {
    seen = (await feed(['cat seen', script, script])).map(({ stdout }) => stdout);
  });
  return seen;
}

const JOBS = 'echo $(nproc) $DEB_BUILD_OPTIONS $RPM_BUILD_NCPUS "[$MAKEFLAGS]" $(locale charmap)';

test("on the host, jobs follow the case's CPUs and the locale is UTF-8", async () => {
  const seen = await seenBy('host', JOBS, { packages: C, limits: { cpus: 36.5 } });
  expect(seen).toEqual(Array(3).fill('37 parallel=37 37 [] UTF-8\n'));
});

test("the user keeps the image's name, or gets one that is free", () => {
  const debian = 'root:x:0:0:root:/root:/bin/bash\nnobody:x:65534:65534:nobody:/nonexistent:/usr/sbin/nologin\n';
  expect(accountIn({ passwd: debian, group: 'nogroup:x:65534:\n' }).files).toEqual({
    passwd: 'root:x:0:0:root:/root:/bin/bash\nnobody:x:65534:65534::/tmp:/bin/sh\n',
    group: 'nogroup:x:65534:\n',
  });
  expect(accountIn({ passwd: 'nobody:x:99:99::/:/sbin/nologin', group: '' })).toEqual({
    name: 'patchcourt',
    files: {
      passwd: 'nobody:x:99:99::/:/sbin/nologin\npatchcourt:x:65534:65534::/tmp:/bin/sh\n',
      group: 'root:x:0:\nnobody:x:65534:\n',
    },
  });
});

describeDocker("a builder's sandbox", () => {
  test('has its jobs, a locale, a user, and scratch folders that are bounded and restored', async () => {
    const user = 'getent passwd "$USER"; echo "$HOME $SHELL"';
    const scratch = 'for d in /var/tmp /dev/shm; do ls $d; echo $(df --output=size -m $d); done';
    const script = `${JOBS}; ${user}; ${scratch}; [ -s seen ] && [ ! -e built ] && : >built || touch /var/tmp/a /dev/shm/b`;
    const expected = ['1 parallel=1 1 [] UTF-8', 'nobody:x:65534:65534::/tmp:/bin/sh', '/tmp /bin/sh'];
    const seen = await seenBy('docker', script, { packages: C, limits: { disk_mb: 100 } });
    expect(seen).toEqual(Array(3).fill([...expected, '1M-blocks 100', '1M-blocks 100', ''].join('\n')));
  });

  test.skipIf(lacksProgram('busybox', 'BusyBox images'))(
    'has a user in an image that has none, and keeps what the image sets',
    async () => {
      const { tag, remove } = importBusybox({ changes: ['ENV LANG=de_DE.UTF-8 DEB_BUILD_OPTIONS=nodoc'] });
      onTestFinished(remove);
      const script = 'echo $(id -un) $(id -gn) ~nobody $LANG $DEB_BUILD_OPTIONS';
      const seen = await seenBy('docker', script, { image: tag, limits: { memory_mb: 64, disk_mb: 1100 } });
      expect(seen).toEqual(Array(3).fill('nobody nobody /tmp de_DE.UTF-8 nodoc parallel=1\n'));
    },
  );

  test('builds a tree of two and a half times its memory on disk, and stops one that passes its bound', async () => {
    const settings = { track: 'build', packages: C, build: 'sh build.sh', limits: { memory_mb: 64, disk_mb: 1100 } };
    const builds = (script: string) => diffOf('build.sh', 'false\n', `${script}\n`);
    const competition = competitionOf({
      ...caseFiles('big', settings, { 'source/build.sh': 'false\n' }),
      ...teamFiles('big', {
        large: builds('head -c 160M /dev/zero >tree'),
        'ends-past': builds('fallocate -l 600M tree && fallocate -l 600M /var/tmp/more'),
        'runs-on': builds('mkdir /tmp/d && fallocate -l 1200M /tmp/d/tree && chmod 0 /tmp/d && sleep 600'),
      }),
    });
    await competition.runs.start();
    expect(await verdictsByTeam(competition)).toEqual({
      large: 'success',
      'ends-past': 'build-failure disk-limit',
      'runs-on': 'build-failure disk-limit',
    });
  });
});
