import react from '@vitejs/plugin-react';
import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'vite';
import { packDemo } from './pack-demo.ts';

const root = join(import.meta.dirname, '..');

/** A file named `NAME.worker.ts` becomes `dist/main/NAME.worker.js`, where `workerPath` finds it. */
function findWorkers(): [string, string][] {
  return readdirSync(join(root, 'src-main'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.worker.ts'))
    .map((path) => [basename(path, '.ts'), join(root, 'src-main', path)]);
}

async function buildMain(): Promise<void> {
  const programs = ['cli', 'desktop'].map((name): [string, string] => [name, join(root, 'src-main', name, 'main.ts')]);
  await build({
    root,
    configFile: false,
    logLevel: 'warn',
    // Only a few functions of these are used. Bundling them saves loading hundreds of small files at each start.
    ssr: { external: true, noExternal: ['@exodus/bytes', 'es-toolkit'] },
    build: {
      ssr: true,
      target: 'node20',
      outDir: 'dist/main',
      rolldownOptions: {
        // Without this, importing one name from a folder's index.ts would load the whole folder and its packages.
        treeshake: { moduleSideEffects: false },
        input: Object.fromEntries([...programs.filter(([, path]) => existsSync(path)), ...findWorkers()]),
        // Chunks lie beside the programs, so that assets are at the same place from each.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  });
  chmodSync(join(root, 'dist/main/cli.js'), 0o755);
  await packDemo(join(root, 'cases'), join(root, 'dist/demo.tar.gz'));
}

async function buildRenderer(): Promise<void> {
  await build({
    root: join(root, 'src-renderer'),
    configFile: false,
    logLevel: 'warn',
    base: './',
    plugins: [react()],
    build: {
      outDir: join(root, 'dist/renderer'),
      emptyOutDir: true,
      chunkSizeWarningLimit: 2000,
      reportCompressedSize: false,
    },
  });
}

const parts = { main: buildMain, renderer: buildRenderer };
const wanted = process.argv.slice(2);
for (const [name, buildPart] of Object.entries(parts)) {
  if (wanted.length === 0 || wanted.includes(name)) await buildPart();
}
