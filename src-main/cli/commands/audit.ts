import { existsSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { verdictOf } from '../../audit/index.ts';
import { MAX_PATCH_BYTES, readLimited } from '../../folder/index.ts';
import { InputError, plural } from '../../lib/index.ts';
import type { Architecture } from '../../model/index.ts';
import { auditWithoutCase } from '../../workflows/dry-run/index.ts';
import { collect, jsonOption, parseArch, type JsonFlag } from '../options.ts';
import { answerNo, print, printJson } from '../print/output.ts';

interface Flags extends JsonFlag {
  source?: string;
  arch?: Architecture;
  team?: string[];
}

async function readPatch(file: string): Promise<Buffer> {
  if (file === '-') return buffer(process.stdin);
  if (!existsSync(file)) throw new InputError('There is no such file.', 'Give the path of a unified diff.', { file });
  return readLimited(file, MAX_PATCH_BYTES);
}

async function audit(file: string, flags: Flags): Promise<void> {
  const patch = await readPatch(file);
  const { source, arch = null, team: teams = [] } = flags;
  const { findings, notes } = await auditWithoutCase(patch, { file, source, arch, teams });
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
