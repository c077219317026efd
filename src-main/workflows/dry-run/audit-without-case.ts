import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { auditChanges, auditPatch, type AuditContext } from '../../audit/index.ts';
import { isFolder, readTree } from '../../folder/index.ts';
import { applyPatch, surveyPatch, type Refused } from '../../formats/patch/index.ts';
import { InputError } from '../../lib/index.ts';
import { openSource, type Finding } from '../../model/index.ts';
import { BlobStore } from '../../store/index.ts';

interface AuditRequest extends Pick<AuditContext, 'arch' | 'teams'> {
  /** Where the patch came from, for messages. */
  file: string;
  /** The folder that the patch applies to. Without it, only what the diff shows is audited. */
  source: string | undefined;
}

type Audited = { status: 'audited'; findings: Finding[]; notes: string[] } | { status: 'empty' } | Refused;

function auditAlone(patch: Buffer, context: AuditContext): Audited {
  const parsed = surveyPatch(patch);
  if (parsed.status !== 'parsed') return parsed;
  return { status: 'audited', findings: auditPatch(parsed.files, context), notes: parsed.notes };
}

async function auditOn(folder: string, patch: Buffer, context: AuditContext): Promise<Audited> {
  if (!isFolder(folder))
    throw new InputError('There is no such folder.', 'Give the source that the patch is for.', { file: folder });
  const scratch = mkdtempSync(join(tmpdir(), 'patchcourt-audit-'));
  try {
    const blobs = new BlobStore(scratch);
    const source = openSource(blobs, await readTree(folder, blobs));
    const applied = applyPatch(patch, source, { strict: false });
    if (applied.status !== 'applied') return applied;
    return { status: 'audited', findings: auditChanges(applied.changes, { ...context, source }), notes: applied.notes };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Audits a patch that belongs to no competition. Nothing is built or stored. */
export async function auditWithoutCase(
  patch: Buffer,
  { file, source, arch, teams }: AuditRequest,
): Promise<{ findings: Finding[]; notes: string[] }> {
  const context = { arch, source: null, teams, publicTests: [], patterns: [] };
  const result = source === undefined ? auditAlone(patch, context) : await auditOn(source, patch, context);
  if (result.status === 'refused') throw new InputError(result.failure.message, 'Nothing was audited.', { file });
  return result.status === 'empty' ? { findings: [], notes: ['The patch is empty.'] } : result;
}
