import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { hashBytes } from '../hash.ts';
import { workerPath } from './assets.ts';
import { VERSION } from './version.ts';

let id: string | undefined;

/**
 * Tells two builds apart, which may share a version number. The worker's file imports its chunks by hashed names, so its
 * hash stands for all the code that reads and sums up a competition. Unbuilt source is a new build in each process.
 */
export function buildId(): string {
  id ??= import.meta.url.endsWith('.ts')
    ? randomUUID()
    : `${VERSION} ${hashBytes(readFileSync(workerPath('summary')))}`;
  return id;
}
