import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { auditChanges, auditPatch, verdictOf, type AuditContext } from '../../audit/index.ts';
import { isFolder, MAX_PATCH_BYTES, readLimited, readTree } from '../../folder/index.ts';
import { applyPatch, surveyPatch, type Refused } from '../../formats/patch/index.ts';
import { InputError, plural } from '../../lib/index.ts';
import { openSource, type Architecture, type Finding } from '../../model/index.ts';
import { BlobStore } from '../../store/index.ts';
import { collect, jsonOption, parseArch, type JsonFlag } from '../options.ts';
import { answerNo, print, printJson } from '../print/output.ts';

interface Flags extends JsonFlag {
  source?: string;
  arch?: Architecture;
  team?: string[];
}

type Audited = { status: 'audited'; findings: Finding[]; notes: string[] } | { status: 'empty' } | Refused;

async function readPatch(file: string): Promise<Buffer> {
  if (file === '-') return buffer(process.stdin);
  if (!existsSync(file)) throw new InputError('There is no such file.', 'Give the path of a unified diff.', { file });
  return readLimited(file, MAX_PATCH_BYTES);
}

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

async function audit(file: string, flags: Flags): Promise<void> {
  const patch = await readPatch(file);
  const context = { arch: flags.arch ?? null, source: null, teams: flags.team ?? [], publicTests: [], patterns: [] };
  const result = flags.source === undefined ? auditAlone(patch, context) : await auditOn(flags.source, patch, context);
  if (result.status === 'refused') throw new InputError(result.failure.message, 'Nothing was audited.', { file });
  const { findings, notes } = result.status === 'empty' ? { findings: [], notes: ['The patch is empty.'] } : result;
  const verdict = verdictOf(findings);
  if (verdict === 'reject') answerNo();
  if (flags.json) return printJson({ verdict, findings, notes });
  for (const note of notes) print(`Note: ${note}`);
  for (const { path, line, severity, rule, message } of findings) {
    print(`${path ?? file}${line === null ? '' : `:${line}`}: ${severity} [${rule}] ${message}`);
  }
  print(`Verdict: ${verdict} (${plural(findings.length, 'finding')})`);
}

export function register(program: Command): void {
  program
    .command('audit')
    .description('look for bypasses in a patch, without building it')
    .argument('<patch>', 'a unified diff, or - for the standard input')
    .option('--source <dir>', 'the source that it applies to (default: judge only what the diff shows)')
    .option('--arch <arch>', 'the target architecture (default: consider each)', parseArch)
    .option('--team <name>', 'a name that the patch should not hold; may be repeated', collect)
    .addOption(jsonOption())
    .action(audit);
}
