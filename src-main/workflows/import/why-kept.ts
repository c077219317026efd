import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import type { Blobs, Tree } from '../../model/index.ts';

const CASE_FILE = 'case.yaml';
const CURE = 'Delete the folder to import it afresh.';

/** Null if there is no such file, or if it holds no settings. */
function keysIn(file: string): string[] | null {
  try {
    return Object.keys(z.record(z.string(), z.unknown()).parse(parse(readFileSync(file, 'utf8'))));
  } catch {
    return null;
  }
}

/** The note on a folder that is there already, and in which the path `differing` is not as planned. */
export function whyKept(folder: string, planned: Tree, differing: string, blobs: Blobs): string {
  const plain = `Its ${differing} differs from the import's. ${CURE}`;
  const entry = planned.find(({ path }) => path === differing);
  if (differing !== CASE_FILE || entry?.kind !== 'file') return plain;
  const own = keysIn(join(folder, CASE_FILE));
  const lacking = (keysIn(blobs.path(entry.blob)) ?? []).filter((key) => own !== null && !own.includes(key));
  if (lacking.length === 0) return plain;
  return `Its ${CASE_FILE} lacks ${lacking.join(', ')}, as when an earlier release imported it. It is judged as before. ${CURE}`;
}
