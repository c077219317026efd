// Installs and builds whatever is missing. Plain JavaScript, since it runs before anything is installed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const REPORT_MS = 15_000;
const root = fileURLToPath(new URL('..', import.meta.url));
const read = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));

async function npm(...args) {
  // Through Node, because on Windows `npm` is a batch file that needs a shell.
  const child = spawn(process.execPath, [process.env.npm_execpath, ...args], { cwd: root, stdio: 'inherit' });
  const [status] = await once(child, 'exit');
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

/** npm prints nothing while it compiles, so the step is read from the files that the compiler leaves. */
function describeStep() {
  const has = (path) => existsSync(join(root, 'node_modules/better-sqlite3-node20/build', path));
  if (!has('Makefile') || has('Release/better_sqlite3.node')) return 'Installing the packages';
  const part = has('Release/sqlite3.a')
    ? 'its binding, step 2 of 2'
    : 'SQLite, step 1 of 2, which takes 2 to 5 minutes';
  return `No ready-made SQLite could be downloaded for Node ${process.versions.node}. Compiling ${part}`;
}

if (!isInstalled()) {
  const report = () => console.error(`${describeStep()} (${Math.round(process.uptime())} s)`);
  report();
  const timer = setInterval(report, REPORT_MS);
  await npm('ci', '--include=dev', '--no-audit', '--no-fund');
  clearInterval(timer);
}
if (!isBuilt()) await npm('run', 'build');
