import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openSuppliedLog } from '../../../src-main/formats/log/log-bytes.ts';
import { LogFile } from '../../../src-main/formats/log/log-file.ts';
import { scratchFolder } from '../../support/files/scratch.ts';

export async function logOf(content: string | Uint8Array, growing = false) {
  const folder = scratchFolder({ log: content });
  const path = join(folder, 'log');
  const spool = join(folder, 'spool');
  const log = new LogFile(await openSuppliedLog(path, spool), { growing });
  onTestFinished(() => log.close());
  return { log, path, spool };
}

export function numberedLines(count: number) {
  return Array.from({ length: count }, (_, index) => `compiling unit ${index + 1}\n`).join('');
}
