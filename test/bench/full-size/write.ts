import { join } from 'node:path';
import { runnerImport } from 'vite';
import { patchcourt } from '../../support/cli.ts';
import { JUDGED_CASES, writeFullSizeFiles, type Size } from './files.ts';
import type * as results from './results.ts';

/** A competition with a result for every team on every case, as the host runner judges them. Returns its snapshot. */
export async function writeFullSize(folder: string, size: Size) {
  writeFullSizeFiles(folder, size);
  const judged = await patchcourt('run', folder, '--runner', 'host', ...JUDGED_CASES.flatMap((id) => ['--case', id]));
  if (judged.status !== 0) throw new Error(judged.stderr);
  // Through Vite, since the store finds its migrations with `import.meta.glob`.
  const { module } = await runnerImport<typeof results>(join(import.meta.dirname, 'results.ts'));
  return module.storeFullSizeResults(folder, size.findings);
}
