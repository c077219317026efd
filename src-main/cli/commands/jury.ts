import type { Command } from 'commander';
import { plural } from '../../lib/index.ts';
import { addJuror, listJurors, withdrawJuror, type Juror } from '../../workflows/jury/index.ts';
import { collect, jsonOption, type JsonFlag } from '../options.ts';
import { print, printJson, printTable, warn } from '../print/output.ts';
import { withCompetition } from '../with-competition.ts';

const jurorJson = ({ readOnly, ...juror }: Juror): object => ({ ...juror, read_only: readOnly });

export function register(program: Command): void {
  const jury = program.command('jury').description('give reviewers addresses of their own for `serve`');
  const command = (name: string, description: string): Command =>
    jury.command(name).description(description).argument('<dir>', 'the competition folder').addOption(jsonOption());

  command('add', "print a new reviewer's address; it cannot be shown again")
    .argument('<name>', 'the name that signs their decisions')
    .option('--team <id>', 'a team that they belong to; may be repeated', collect)
    .option('--read-only', 'they can look, and decide nothing')
    .action((folder: string, name: string, flags: JsonFlag & { team?: string[]; readOnly?: boolean }) =>
      withCompetition(folder, async (competition) => {
        const juror = await addJuror(competition, { name, teams: flags.team ?? [], readOnly: flags.readOnly ?? false });
        if (flags.json) return printJson(jurorJson(juror));
        print(juror.address);
        warn(`Give this address to ${juror.name} alone. It works while \`serve\` runs, until it is withdrawn.`);
      }),
    );

  command('list', 'the reviewers who have an address').action((folder: string, flags: JsonFlag) =>
    withCompetition(folder, async (competition) => {
      const jurors = await listJurors(competition);
      if (flags.json) return printJson(jurors.map(jurorJson));
      if (jurors.length > 0)
        printTable(
          ['Name', 'May', 'Teams', 'Added'],
          jurors.map(({ name, readOnly, teams, added }) => [
            name,
            readOnly ? 'read' : 'decide',
            teams.join(', ') || '-',
            added,
          ]),
        );
      print(`${plural(jurors.length, 'reviewer')}.`);
    }),
  );

  command('withdraw', "end a reviewer's address at once; their decisions stay")
    .argument('<name>', 'from `jury list`')
    .action((folder: string, name: string, flags: JsonFlag) =>
      withCompetition(folder, (competition) => {
        withdrawJuror(competition, name);
        if (flags.json) printJson({ withdrawn: name });
        else print(`The address of ${name} no longer works.`);
        return Promise.resolve();
      }),
    );
}
