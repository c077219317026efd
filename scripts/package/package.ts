// Builds this system's desktop packages in release/. Arguments go to electron-builder.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../src-main/lib/installation/assets.ts';
import { VERSION } from '../../src-main/lib/installation/version.ts';

function run(program: string, ...args: string[]): void {
  execFileSync(program, args, { cwd: PACKAGE_ROOT, stdio: 'inherit' });
}

function electronBuilder(...args: string[]): void {
  run(
    process.execPath,
    createRequire(import.meta.url).resolve('electron-builder/cli.js'),
    ...args,
    ...process.argv.slice(2),
  );
}

if (process.platform === 'linux') {
  // In two steps, since the fuses are set in the program after every hook, and the start script takes its name.
  const unpacked = join('release', process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);
  electronBuilder('--dir');
  run('scripts/package/finish-linux.sh', unpacked, VERSION);
  electronBuilder('--prepackaged', unpacked);
} else electronBuilder();
