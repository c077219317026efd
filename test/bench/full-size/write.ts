import { join } from 'node:path';
import { runnerImport, type Plugin } from 'vite';
import { patchcourt } from '../../support/cli.ts';
import { JUDGED_CASES, writeFullSizeFiles, type Size } from './files.ts';
import type * as results from './results.ts';

/** The sources have just been built. Under the build's id they share its index, which spares two readings of every file. */
const AS_BUILT: Plugin = {
  name: 'as-built',
  enforce: 'pre',
  transform: (code, id) =>
    id.endsWith('/build-id.ts') ? code.replace("import.meta.url.endsWith('.ts')", 'false') : null,
};

/** A competition with a result for every team on every case, as the host runner judges them. Returns its snapshot. */
export async function writeFullSize(folder: string, size: Size) {
  writeFullSizeFiles(folder, size);
  const judged = await patchcourt('run', folder, '--runner', 'host', ...JUDGED_CASES.flatMap((id) => ['--case', id]));
  if (judged.status !== 0) throw new Error(judged.stderr);
  // Through Vite, since the store finds its migrations with `import.meta.glob`.
  const { module } = await runnerImport<typeof results>(join(import.meta.dirname, 'results.ts'), {
    plugins: [AS_BUILT],
  });
  return module.storeFullSizeResults(folder, size.findings);
}
