import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { formatScore, noticesOf, teamTitle, trackTitle, verifyBundle } from '../../export/index.ts';
import { codeOf, InputError, messageOf } from '../../lib/index.ts';
import type { Ranking } from '../../scoring/index.ts';
import { jsonOption, type JsonFlag } from '../options.ts';
import { answerNo, print, printJson, printTable } from '../print/output.ts';

function printRecomputed({ tracks }: Ranking): void {
  for (const track of tracks) {
    const rows = track.rows.map((row) => [`${row.rank ?? '-'}`, teamTitle(row), formatScore(track, row.score)]);
    print(trackTitle(track));
    printTable(['Rank', 'Team', 'Score'], rows);
    for (const notice of noticesOf(track)) print(notice);
    print();
  }
}

export function register(program: Command): void {
  program
    .command('verify')
    .description('recompute a published ranking from its bundle')
    .argument('<bundle>', 'the file that `export --format bundle` wrote')
    .option('--hash <sha256>', 'the hash that the organizers published, or its line from sha256sum')
    .addOption(jsonOption())
    .action(async (file: string, flags: JsonFlag & { hash?: string }) => {
      const bytes = await readFile(file).catch((error: unknown) => {
        const cause = `It cannot be read (${codeOf(error) ?? messageOf(error)}).`;
        throw new InputError(cause, 'Give the file that `export --format bundle` wrote.', { file });
      });
      const verification = await verifyBundle(bytes, flags.hash);
      const { ok, hash, problems, ranking } = verification;
      if (!ok) answerNo();
      if (flags.json) return printJson(verification);
      if (ok && ranking !== null) printRecomputed(ranking);
      print(ok ? 'Verified: the facts, the rules and the journal give this ranking.' : 'The bundle does not verify.');
      for (const problem of problems) print(`  ${problem}`);
      print(`SHA-256: ${hash}`);
      if (ok && flags.hash === undefined) print('Compare it with the published one, or give that with --hash.');
    });
}
