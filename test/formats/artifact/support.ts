import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { allowance } from '../../../src-main/formats/artifact/allowance.ts';
import { inspectArtifact as inspect } from '../../../src-main/formats/artifact/inspect.ts';
import { Bytes } from '../../../src-main/lib/archives/bytes.ts';
import { scratchFolder } from '../../support/files/scratch.ts';

export function elf(machine: number, wide = true, little = true) {
  const header = Buffer.concat([Buffer.from([0x7f, 0x45, 0x4c, 0x46, wide ? 2 : 1, little ? 1 : 2])], 64);
  header[little ? 18 : 19] = machine;
  return header;
}

export function build(script: string, files: Record<string, string | Buffer>) {
  const cwd = scratchFolder(files);
  execFileSync('sh', ['-ec', script], { cwd, stdio: 'pipe' });
  return (path: string) => readFileSync(join(cwd, path));
}

export function inspectArtifact(path: string, content: Buffer, mostMib = 64) {
  return inspect(path, Bytes.of(content), allowance(mostMib, 600));
}
