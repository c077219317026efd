import { execFile } from 'node:child_process';
import { createWriteStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { pack } from 'tar-stream';
import { findProgram } from '../../../lib/index.ts';

/** All that a sandbox needs to start, and the proofs to run. */
const PROGRAMS = ['sh', 'cp', 'chmod'];

/** A static program has none, and `ldd` then fails. */
async function librariesOf(ldd: string, program: string): Promise<string[]> {
  const { stdout } = await promisify(execFile)(ldd, [program]).catch(() => ({ stdout: '' }));
  return stdout.match(/(?<=\s)\/\S+(?= \(0x)/g) ?? [];
}

/** Writes a root file system of this machine's own shell as a tar file. False if this machine has no Linux shell. */
export async function writeShellLayer(path: string): Promise<boolean> {
  const ldd = process.platform === 'linux' ? findProgram('ldd') : null;
  const sources = new Map<string, string>();
  for (const name of PROGRAMS) {
    const program = findProgram(name);
    if (ldd === null || program === null) return false;
    sources.set(`bin/${name}`, program);
    for (const library of await librariesOf(ldd, program)) sources.set(library.slice(1), library);
  }
  const layer = pack();
  for (const [name, source] of sources) layer.entry({ name, mode: 0o755 }, await readFile(source));
  layer.finalize();
  await pipeline(layer, createWriteStream(path));
  return true;
}
