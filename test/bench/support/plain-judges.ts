// The judges that Patchcourt is compared with. They share no code with its sandbox or its driver, talk to the
// engine's API directly, and are handed the patched files ready-made.
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type Docker from 'dockerode';
import pLimit from 'p-limit';
import { pack } from 'tar-stream';
import { DEBIAN_ARCHITECTURE } from '../../../src-main/model/architecture.ts';
import { DEFAULT_LIMITS, MIB } from '../../../src-main/model/settings/limits.ts';
import type { Image } from '../../../src-main/sandbox/sandbox.ts';
import { under } from '../../support/competitions/competition-files.ts';
import { range, timed } from '../row.ts';
import { engine } from './engine.ts';
import type { Files, Workload } from './workloads.ts';

export interface Round {
  workload: Workload;
  image: Image;
  patches: Files[];
  jobs: number;
}

async function inContainer<Result>(image: Image, use: (container: Docker.Container) => Promise<Result>) {
  const container = await engine.docker.createContainer({
    Image: image.id,
    platform: `linux/${DEBIAN_ARCHITECTURE[image.arch]}`,
    Entrypoint: ['sleep', '7200'],
    HostConfig: { NetworkMode: 'none', Memory: DEFAULT_LIMITS.memory_mb * MIB, NanoCpus: DEFAULT_LIMITS.cpus * 1e9 },
  });
  try {
    await container.start();
    return await use(container);
  } finally {
    await container.remove({ force: true });
  }
}

function archiveOf(files: Record<string, string | Uint8Array>) {
  const archive = pack();
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, Buffer.from(content));
  archive.finalize();
  return buffer(archive);
}

async function copyIn(container: Docker.Container, files: Record<string, string | Uint8Array>) {
  await container.putArchive(await archiveOf(files), { path: '/' });
}

async function exec(container: Docker.Container, folder: string, script: string) {
  const started = await container.exec({ Cmd: ['sh', '-c', script], WorkingDir: folder, AttachStdout: true });
  const frames = await buffer((await started.start({})) as Readable);
  let output = '';
  for (let at = 0; at < frames.length; at += 8 + frames.readUInt32BE(at + 4)) {
    output += frames.toString('utf8', at + 8, at + 8 + frames.readUInt32BE(at + 4));
  }
  return { passed: (await started.inspect()).ExitCode === 0, output };
}

function treeOf({ source, tests }: Workload, changed: Files): Files {
  const files = tests.map((test) =>
    'pytest' in test ? [`${test.name}.py`, test.pytest] : [`${test.name}.in`, test.input],
  );
  return { ...source, ...changed, ...under('tests', Object.fromEntries(files)) };
}

function commandOf({ settings }: Workload, test: Workload['tests'][number]) {
  return 'pytest' in test
    ? `python3 -m pytest -q -p no:cacheprovider tests/${test.name}.py`
    : `${settings.run} <tests/${test.name}.in`;
}

/** A container for each patch, an exec for each test, every test, nothing reused, and a kill at the end. */
export function judgeAsBaseline({ workload, image, patches, jobs }: Round) {
  const judge = (changed: Files) =>
    inContainer(image, async (container) => {
      await copyIn(container, under('src', treeOf(workload, changed)));
      const { build } = workload.settings;
      if (build !== undefined && !(await exec(container, '/src', build)).passed) return false;
      let failures = 0;
      for (const test of workload.tests) {
        const { passed, output } = await exec(container, '/src', commandOf(workload, test));
        if (!passed || ('output' in test && output !== test.output)) failures++;
      }
      return failures === 0;
    });
  const limit = pLimit(jobs);
  return timed(() => Promise.all(patches.map((changed) => limit(judge, changed))));
}

/** One patch after another: a container, one copy of an archive that is packed off the clock, and the build. */
export async function judgeAsBareCopy({ workload, image, patches }: Round) {
  const judged = { result: [] as boolean[], seconds: 0 };
  for (const changed of patches) {
    const archive = await archiveOf(under('src', treeOf(workload, changed)));
    const { result, seconds } = await timed(() =>
      inContainer(image, async (container) => {
        await container.putArchive(archive, { path: '/' });
        return (await exec(container, '/src', workload.settings.build)).passed;
      }),
    );
    judged.result.push(result);
    judged.seconds += seconds;
  }
  return judged;
}

/** The same builds and tests in a shell loop, one loop for each job, in containers that run already and hold the files. */
export async function judgeAsFloor({ workload, image, patches, jobs }: Round) {
  const checks = workload.tests.map((test) =>
    'output' in test ? `[ "$(${commandOf(workload, test)})" = "${test.output.trim()}" ]` : commandOf(workload, test),
  );
  const trial = [workload.settings.build ?? 'true', ...checks].join(' && ');
  const files = Object.assign({}, ...patches.map((changed, at) => under(`src/${at}`, treeOf(workload, changed))));
  const loop = async (container: Docker.Container, job: number) => {
    const mine = range(patches.length).filter((at) => at % jobs === job);
    const script = `for n in ${mine.join(' ')}; do (cd $n && ${trial}) >/dev/null 2>&1 && echo $n; done`;
    return (await exec(container, '/src', script)).output.split('\n');
  };
  const start = async (running: Docker.Container[]): Promise<{ result: string[][]; seconds: number }> =>
    running.length === jobs
      ? timed(() => Promise.all(running.map(loop)))
      : inContainer(image, (container) => copyIn(container, files).then(() => start([...running, container])));
  const { result, seconds } = await start([]);
  return { result: patches.map((_, at) => result.flat().includes(String(at))), seconds };
}
