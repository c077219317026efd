import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { DEMO_ARCHIVE, readDemo } from '../../competition/index.ts';
import { hashBytes, InputError, move, settingsFolder } from '../../lib/index.ts';

/** Where the console keeps its copy. Each version of the demo has its own. */
function defaultDemoFolder(): string {
  return join(settingsFolder(), `demo-${hashBytes(readFileSync(DEMO_ARCHIVE)).slice(0, 8)}`);
}

/** Copies the bundled competition. A copy that is already there is kept, with its results. */
export async function copyDemo(folder: string = defaultDemoFolder()): Promise<string> {
  const target = resolve(folder);
  const demo = await readDemo();
  if (existsSync(target) && readdirSync(target).length > 0) {
    const isEarlierCopy = [...demo.keys()].every((path) => existsSync(join(target, path)));
    if (isEarlierCopy) return target;
    throw new InputError('This folder holds other files.', 'Name a new or empty folder for the demo.', {
      file: folder,
    });
  }
  // Written aside first, so that a copy that was cut short is not taken for someone's files.
  const draft = join(dirname(target), `.patchcourt-demo-${process.pid}`);
  try {
    for (const [path, { content, mode }] of demo) {
      mkdirSync(dirname(join(draft, path)), { recursive: true });
      writeFileSync(join(draft, path), content, { mode });
    }
    mkdirSync(target, { recursive: true });
    for (const name of readdirSync(draft)) move(join(draft, name), join(target, name));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return target;
}
