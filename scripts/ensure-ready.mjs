// Installs and builds whatever is missing. Plain JavaScript, since it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));

function npm(...args) {
  // Through Node, because on Windows `npm` is a batch file that needs a shell.
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], { cwd: root, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

function isInstalled() {
  const { packages } = read('package-lock.json');
  return Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies }).every((name) => {
    const manifest = `node_modules/${name}/package.json`;
    return existsSync(join(root, manifest)) && read(manifest).version === packages[`node_modules/${name}`].version;
  });
}

function isBuilt() {
  const changedMs = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const builtMs = Math.min(...['dist/main/cli.js', 'dist/renderer/index.html', 'dist/demo.tar.gz'].map(changedMs));
  const sources = ['src-main', 'src-renderer', 'cases', 'scripts'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, path)),
  );
  return [...sources, 'package.json'].every((path) => changedMs(path) < builtMs);
}

if (!isInstalled()) {
  console.error('Installing. On Node 20 this compiles SQLite, which takes a few minutes.');
  npm('ci', '--include=dev', '--no-audit', '--no-fund');
}
if (!isBuilt()) npm('run', 'build');
