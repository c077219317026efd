import { MIB } from '../../model/index.ts';
import { NATIVE_FOLDERS, type SandboxFolder } from '../../sandbox/index.ts';
import type { NativeSamples } from '../context.ts';
import type { Workbench } from '../workbench.ts';

const READ_SECONDS = 120;
const SAMPLE = /^(same|differs) (\S+) (file|probe) (.*)$/;

/** In a sandbox with this folder, the native tools compare some of their files with what emulation makes. */
export const SAMPLES_FOLDER: SandboxFolder = { path: NATIVE_FOLDERS.samples, sizeBytes: MIB };

/** Call this only on a sandbox that has built nothing but the organizer's source, since a build can write samples. */
export async function readSamples(bench: Workbench): Promise<NativeSamples> {
  const chunks: Buffer[] = [];
  await bench.sandbox.exec({
    script: 'cat "$@"',
    args: [`${NATIVE_FOLDERS.samples}/results`, `${NATIVE_FOLDERS.tools}/notes`].map((path) =>
      bench.sandbox.path(path),
    ),
    onStdout: (chunk) => void chunks.push(chunk),
    timeoutSeconds: READ_SECONDS,
    outputLimitBytes: 2 * MIB,
  });
  const found: NativeSamples = { samples: [], exceptions: [] };
  for (const line of Buffer.concat(chunks).toString().split('\n').filter(Boolean)) {
    const [, verdict, tool = '', kind, file = ''] = SAMPLE.exec(line) ?? [];
    if (verdict === undefined) found.exceptions.push(line);
    else found.samples.push({ tool, file, isSame: verdict === 'same', isProbe: kind === 'probe' });
  }
  return found;
}
