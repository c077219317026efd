import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readAgent } from '../../folder/index.ts';
import { hashBytes, InputError, type Hash, type Problem } from '../../lib/index.ts';
import { loadTree } from '../../model/index.ts';
import { BlobStore } from '../../store/index.ts';
import { openAgent } from './check.ts';
import type { Manifest } from './manifest.ts';
import { packAgent, PACKED_NAME, readAgentAt } from './pack.ts';
import { REQUIREMENTS_FILE } from './requirements.ts';

export type Inspection =
  | { ok: true; manifest: Manifest; files: number; warnings: string[]; zip: Buffer; zipHash: Hash }
  | { ok: false; problem: Problem };

/** Checks an agent outside any competition, as the zip that would be sent. */
export async function inspectAgent(path: string): Promise<Inspection> {
  const scratch = mkdtempSync(join(tmpdir(), 'patchcourt-agent-'));
  try {
    const blobs = new BlobStore(join(scratch, 'blobs'));
    const { files } = await readAgentAt(path, blobs);
    const manifest = openAgent(blobs, files);
    const zip = await packAgent(blobs, files);
    writeFileSync(join(scratch, PACKED_NAME), zip);
    const packed = loadTree(blobs, (await readAgent(join(scratch, PACKED_NAME), blobs)).files);
    const warnings = ['README.md', ...(manifest.image === null ? [REQUIREMENTS_FILE] : [])]
      .filter((name) => !packed.some((entry) => entry.path === name))
      .map((name) => `There is no ${name}. Patchcourt does without it, but the Build-Bench Challenge does not.`);
    return { ok: true, manifest, files: packed.length, warnings, zip, zipHash: hashBytes(zip) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { problem } = error;
    return { ok: false, problem: problem.file?.startsWith(scratch) ? { ...problem, file: PACKED_NAME } : problem };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
