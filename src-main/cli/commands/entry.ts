import type { Command } from 'commander';
import { reviewerName } from '../../competition/index.ts';
import { describeProblem } from '../../lib/index.ts';
import { addVersion, describeScores, listScoredVersions, selectVersion } from '../../workflows/entries/index.ts';
import { byOption, jsonOption, type ByFlag, type JsonFlag } from '../options.ts';
import { answerNo, print, printJson, printTable, warn } from '../print/output.ts';
import { withCompetition } from '../with-competition.ts';

type Flags = JsonFlag & { received?: string };

function registerAdd(entry: Command): void {
  entry
    .command('add')
    .description("take in a version of a team's entry, and print its hash as a receipt")
    .argument('<dir>', 'the competition folder')
    .argument('<team>', "the team's id")
    .argument('<file>', 'an agent or patches, as a zip or a folder')
    .option('--received <time>', 'when it arrived, with the zone (default: now)')
    .addOption(jsonOption())
    .action((folder: string, team: string, path: string, flags: Flags) =>
      withCompetition(folder, async (competition) => {
        const row = await addVersion(competition, { team, path, received: flags.received });
        if (flags.json) printJson(row);
        else print(row.version);
        for (const warning of row.warnings) warn(`warning: ${describeProblem(warning)}`);
        if (row.image?.id === null) {
          const cure = 'Start Docker or load the image, and add the same file again.';
          warn(`The image ${row.image.name} could not be pinned, so its team can still change it. ${cure}`);
        }
        if (row.status === 'late') warn('It came after the deadline. It is kept, and cannot be final.');
        if (row.status === 'valid')
          warn('It is kept, but another version of the team is final. `entry select` changes that.');
        if (row.problem === null) return;
        warn(`It is kept, and cannot be final. ${describeProblem(row.problem)}`);
        answerNo();
      }),
    );
}

function registerSelect(entry: Command): void {
  entry
    .command('select')
    .description("name a team's final version")
    .argument('<dir>', 'the competition folder')
    .argument('<team>', "the team's id")
    .argument('[version]', 'a receipt or its start (default: the last valid version before the deadline)')
    .option('--received <time>', 'when the team asked, with the zone (default: now)')
    .addOption(byOption())
    .addOption(jsonOption())
    .action((folder: string, team: string, version: string | undefined, flags: Flags & ByFlag) =>
      withCompetition(folder, async (competition) => {
        const row = await selectVersion(competition, {
          team,
          version,
          received: flags.received,
          who: reviewerName(flags.by),
        });
        if (flags.json) printJson(row);
        else print(row.version);
      }),
    );
}

function registerList(entry: Command): void {
  entry
    .command('list')
    .description('show every version that was taken in, with its score on the public cases')
    .argument('<dir>', 'the competition folder')
    .addOption(jsonOption())
    .action((folder: string, flags: JsonFlag) =>
      withCompetition(folder, async (competition) => {
        const rows = await listScoredVersions(competition);
        if (flags.json) return printJson(rows);
        printTable(
          ['team', 'received', 'status', 'version', 'public score'],
          rows.map(({ team, received, status, named, version, scores }) => [
            team,
            received,
            named ? `${status} (named)` : status,
            version,
            describeScores(scores),
          ]),
        );
      }),
    );
}

export function register(program: Command): void {
  const entry = program.command('entry').description("take in and choose versions of teams' entries");
  for (const add of [registerAdd, registerSelect, registerList]) add(entry);
}
