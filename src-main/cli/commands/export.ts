import { Option, type Command } from 'commander';
import { EXPORT_FORMATS, EXPORT_SCOPES, exportRanking, type ExportOptions } from '../../export/index.ts';
import { codeOf, hashBytes, InputError, messageOf, writeAtomically } from '../../lib/index.ts';
import { checkMayExport } from '../../workflows/entries/index.ts';
import { jsonOption, type JsonFlag } from '../options.ts';
import { print, printJson, warn } from '../print/output.ts';
import { withRankingOptions } from '../ranking-options.ts';
import { withCompetition } from '../with-competition.ts';

function save(file: string, bytes: Buffer): void {
  try {
    writeAtomically(file, bytes);
  } catch (error) {
    const cause = `It cannot be written (${codeOf(error) ?? messageOf(error)}).`;
    throw new InputError(cause, 'Give --out the name of a file in a folder that you may write to.', { file });
  }
}

export function register(program: Command): void {
  withRankingOptions(program.command('export'))
    .description('write the ranking or the report to a file')
    .argument('<dir>', 'the competition folder')
    .addOption(new Option('--format <format>', 'the kind of file').choices(EXPORT_FORMATS).makeOptionMandatory())
    .option('--out <file>', 'where to write it (default: named after the competition, in this folder)')
    .addOption(
      new Option('--scope <scope>', 'full shows hidden cases and messages').choices(EXPORT_SCOPES).default('public'),
    )
    .option('--anonymous', 'number the teams instead of naming them', false)
    .addOption(jsonOption())
    .action((folder: string, flags: ExportOptions & JsonFlag & { out?: string }) =>
      withCompetition(folder, async (competition) => {
        const snapshot = await competition.snapshot();
        checkMayExport(snapshot, flags.scope);
        const { fileName, bytes, provisional } = await exportRanking(snapshot, flags, competition.blobs);
        const file = flags.out ?? fileName;
        save(file, bytes);
        if (provisional) warn('The ranking is provisional. `patchcourt rank` says why.');
        if (flags.json) return printJson({ file, format: flags.format, sha256: hashBytes(bytes), provisional });
        print(`Wrote ${file}`);
        if (flags.format === 'bundle') print(`Publish its SHA-256 beside the ranking: ${hashBytes(bytes)}`);
      }),
    );
}
