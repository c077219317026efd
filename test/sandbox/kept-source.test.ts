import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import Docker from 'dockerode';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { overlayTree, sortTree } from '../../src-main/model/content/tree.ts';
import { MIB } from '../../src-main/model/settings/limits.ts';
import { END_OF_ARCHIVE, packEntries, packTree } from '../../src-main/sandbox/archive.ts';
import { connectChosen } from '../../src-main/sandbox/docker/docker-engines.ts';
import { SourceVolumes } from '../../src-main/sandbox/docker/storage/source-volumes.ts';
import { cutIntoSegments, stretchesOf } from '../../src-main/sandbox/kept-source/segments.ts';
import { OWNER_LABEL } from '../../src-main/sandbox/ownership.ts';
import { changedRunner } from '../../src-main/sandbox/runners/changed-runner.ts';
import { caseFiles, competitionOf, diffOf, teamFiles, verdictsByTeam } from '../support/competitions/competitions.ts';
import { importBusybox } from '../support/engines/busybox.ts';
import { describeDocker, openTestDocker } from '../support/engines/engines.ts';
import { C } from '../support/engines/images.ts';
import { lacksProgram, testDockerHost } from '../support/engines/rig.ts';
import { scratchBlobs, sourceOf } from '../support/files/scratch.ts';
import { judgeOn } from '../support/competitions/judge-on.ts';
import { closedAfterTest, imageRequest } from './harness.ts';
import { change, largeSource, openWithSource } from './large-source.ts';

test('kept segments and sent entries join to the very archive of the tree', async () => {
  const blobs = scratchBlobs();
  const paths = Array.from({ length: 12 }, (_, at) => `${'é'.repeat(at * 9)}${at}`);
  const { tree: source } = sourceOf(Object.fromEntries(paths.map((path, at) => [path, 'x'.repeat(at * 128)])), blobs);
  const segments = [source.slice(0, 3), source.slice(3, 4), source.slice(4, 9), source.slice(9)];
  const anyChange = fc
    .tuple(fc.constantFrom(...paths), fc.constantFrom('', '.new'), fc.constantFrom(null, '', 'y'), fc.boolean())
    .map(([path, suffix, content, executable]) => change(path + suffix, content, { executable }));
  const joinsUp = fc.asyncProperty(fc.array(anyChange, { maxLength: 4 }), async (changes) => {
    const tree = overlayTree(blobs, source, changes);
    const parts = stretchesOf(tree, segments).flatMap((each) =>
      'sent' in each ? [each.sent] : each.kept.map((number) => segments[number]),
    );
    const packed = await Promise.all(parts.map((part) => buffer(packEntries(blobs, part))));
    expect(Buffer.concat([...packed, END_OF_ARCHIVE]).equals(await buffer(packTree(blobs, tree)))).toBe(true);
  });
  await fc.assert(joinsUp, { seed: 1, numRuns: 30 });
});

test('one changed file of 30,000 costs one segment, and not its large neighbour', () => {
  const file = (path: string, bytes = 10_000) =>
    ({ kind: 'file', path, executable: false, blob: path, bytes, timeRank: 0 }) as const;
  const source = sortTree([...Array.from({ length: 30_000 }, (_, at) => file(`f${at}`)), file('f7.big', 99 * MIB)]);
  const tree = overlayTree(scratchBlobs(), source, [change('f7', 'new')]);
  const sent = stretchesOf(tree, cutIntoSegments(source)).flatMap((each) => ('sent' in each ? each.sent : []));
  expect(sent.map(({ path }) => path)).toContain('f7');
  expect(sent.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(2 * MIB);
});

describeDocker('a source that is kept on the engine', () => {
  function ownEngine() {
    const [owner, docker] = [`test-${randomUUID()}`, new Docker()];
    const filters = { label: [`${OWNER_LABEL}=${owner}`] };
    const volumes = async () =>
      (await docker.listVolumes({ filters })).Volumes.map(({ Name }) => Name).filter((name) => name.endsWith('source'));
    return { owner, docker, volumes, containers: () => docker.listContainers({ all: true, filters }) };
  }

  test.skipIf(lacksProgram('busybox', 'BusyBox images'))('is sent once for all patches, and removed', async () => {
    const { tag, remove } = importBusybox();
    onTestFinished(remove);
    // Each patch passes only if it finds its own file and no other patch's, and spoils the source for the next.
    const build = '[ "$(ls *.own)" = "$(cat *.own)" ] && [ -s large ] && : >large && echo built >tool';
    const diffs = Object.fromEntries(['a', 'b'].map((team) => [team, diffOf(`${team}.own`, null, `${team}.own\n`)]));
    const competition = competitionOf({
      ...caseFiles(
        'c',
        { track: 'build', image: tag, build: `ls *.own && ${build}`, artifacts: ['tool'] },
        { 'source/large': Buffer.alloc(16 * MIB, 'large\n') },
      ),
      ...teamFiles('c', { ...diffs, wrong: diffOf('c.own', null, 'other\n') }),
    });
    const { owner, volumes, containers } = ownEngine();
    const real = await closedAfterTest(openTestDocker(owner));
    const [seen, inputs] = [new Set<string>(), [] as Buffer[]];
    async function* recorded(stdin) {
      for await (const chunk of stdin) if (inputs.push(chunk)) yield chunk;
    }
    const open = async (spec) => {
      const sandbox = await real.open(spec);
      for (const name of await volumes()) seen.add(name);
      const exec = sandbox.exec.bind(sandbox);
      return Object.assign(sandbox, { exec: (each) => exec({ ...each, stdin: each.stdin && recorded(each.stdin) }) });
    };
    await judgeOn(competition, changedRunner(real, { open }));
    await real.close();
    expect(await verdictsByTeam(competition)).toEqual({
      a: 'success',
      b: 'success',
      wrong: 'build-failure build-failed',
    });
    expect([seen.size, await volumes(), await containers()]).toEqual([1, [], []]);
    expect(Buffer.concat(inputs).length).toBeLessThan(MIB);
  });

  test('is given up, with nothing left of the tree, if a segment or the volume is gone', async () => {
    const { owner, docker, volumes } = ownEngine();
    const [runner, large] = [await closedAfterTest(openTestDocker(owner)), largeSource()];
    const first = await openWithSource(runner, large);
    // The engine has no segment of this number. The archive then ends between two entries, which tar does not mind.
    const extra = sourceOf({ zz: 'extra' }, large.blobs).tree;
    const longer = { ...large.keptSource, segments: [...large.keptSource.segments, extra] };
    expect(await first.unpack([...large.source, ...extra], longer)).toBe(false);
    expect((await first.run('ls')).stdout).toBe('');
    await first.sandbox.close();
    const [name] = await volumes();
    await expect
      .poll(
        () =>
          docker
            .getVolume(name)
            .remove()
            .then(() => true),
        { timeout: 60_000 },
      )
      .toBe(true);
    expect(await (await openWithSource(runner, large)).unpack(large.tree)).toBe(false);
    await runner.close();
    expect(await volumes()).toEqual([]);
  });

  test('goes when four others have been used since, or if it could not be sent', async () => {
    const { owner, volumes, containers } = ownEngine();
    const request = imageRequest({ kind: 'packages', packages: C });
    const spec = {
      image: await (await closedAfterTest(openTestDocker())).prepareImage(request),
      signal: request.signal,
    };
    const sources = new SourceVolumes(await connectChosen({ docker_host: testDockerHost }), owner);
    onTestFinished(() => sources.remove());
    const { blobs } = request;
    const sourceNamed = (id: string) => ({ id, blobs, folder: 'segments/a', segments: [sourceOf({ id }, blobs).tree] });
    const damaged = sourceNamed('damaged');
    rmSync(blobs.path(damaged.segments[0][0].blob));
    expect([(await sources.lease(damaged, spec)).mount, await volumes()]).toEqual([null, []]);
    const leases = await Promise.all([...'abcdef'].map((id) => sources.lease(sourceNamed(id), spec)));
    const [inUse, oldest, ...recent] = leases;
    for (const lease of [oldest, ...recent]) lease.release();
    const expected = [inUse, ...recent].map(({ mount }) => mount.Source).sort();
    await expect.poll(async () => (await volumes()).sort(), { timeout: 60_000 }).toEqual(expected);
    await sources.remove();
    expect([await volumes(), await containers()]).toEqual([[], []]);
  });
});
