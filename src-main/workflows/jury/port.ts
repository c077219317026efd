import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../../lib/index.ts';
import { JURY_FOLDER } from '../../store/index.ts';

const USUAL_PORT = 7420;

const portFile = (folder: string): string => join(folder, JURY_FOLDER, 'port');

/** The files of the reviewers who have an address. */
export function jurorFiles(folder: string): string[] {
  const jury = join(folder, JURY_FOLDER);
  const names = existsSync(jury) ? readdirSync(jury) : [];
  return names.filter((name) => /^[0-9a-f]{64}\.json$/.test(name)).map((name) => join(jury, name));
}

/** The port in the reviewers' addresses: where `serve` listened last. */
export function juryPort(folder: string): number {
  const text = existsSync(portFile(folder)) ? readFileSync(portFile(folder), 'utf8').trim() : '';
  return /^[1-9]\d{0,4}$/.test(text) ? Number(text) : USUAL_PORT;
}

export function recordPort(folder: string, port: number): void {
  writeAtomically(portFile(folder), `${port}\n`);
}

/** Null for any free port. Once there is a jury, its addresses must outlive a restart. */
export function portToServe(folder: string): number | null {
  return jurorFiles(folder).length === 0 ? null : juryPort(folder);
}
