import type { Command } from 'commander';
import { plural } from '../../lib/index.ts';
import { MIB } from '../../model/index.ts';
import type { PrunedImage } from '../../sandbox/index.ts';
import { neededImages, pruneImages, pushImages, type ImageSurvey } from '../../workflows/upkeep/index.ts';
import { jsonOption, dryRunOption, type JsonFlag } from '../options.ts';
import { answerNo, print, printJson, printTable, warn } from '../print/output.ts';
import { interruptible, withCompetition } from '../with-competition.ts';

const MOST_NAMED = 3;
const KEPT_FOR: Record<NonNullable<PrunedImage['keptFor']>, string> = {
  'frozen-final': 'the frozen final pins it',
  'this-competition': 'this competition needs it',
  'another-competition': 'another competition uses it',
  'another-name': 'it has been given another name',
  container: 'a container uses it',
};

function some(names: string[], noun: string): string[] {
  return names.length > MOST_NAMED ? [plural(names.length, noun)] : names;
}

function printSurvey(survey: ImageSurvey, { json }: JsonFlag): void {
  if (json) return printJson(survey);
  const { images, problems } = survey;
  printTable(
    ['Image', 'Architecture', 'State', 'Needed by'],
    images.map(({ image, arch, state, pinned, cases, teams }) => [
      image,
      arch ?? "the engine's",
      pinned ? `${state}, pinned` : state,
      [...some(cases, 'case'), ...some(teams, 'team')].join(', '),
    ]),
  );
  for (const { problem, cases, teams } of images)
    if (problem !== null) print(`\n${[...cases, ...teams].join(', ')}: ${problem}`);
  for (const { subject, problem } of problems) print(`\n${subject}: ${problem}`);
}

function printPruned(pruned: PrunedImage[], { json, dryRun }: JsonFlag & { dryRun: boolean }): void {
  if (json) return printJson({ dryRun, images: pruned });
  if (pruned.length === 0) return print('Patchcourt has made no image that this competition used.');
  const removed = dryRun ? 'would be removed' : 'removed';
  printTable(
    ['Image', 'MiB', 'Outcome'],
    pruned.map(({ image, bytes, keptFor }) => [
      image,
      String(Math.round(bytes / MIB)),
      keptFor === null ? removed : `kept: ${KEPT_FOR[keptFor]}`,
    ]),
  );
}

export function register(program: Command): void {
  const images = program.command('images').description("work with a competition's images");
  const command = (name: string, description: string): Command =>
    images.command(name).description(description).argument('<dir>', 'the competition folder');
  command('list', 'show the images that the cases and agents need, and which of them Docker has')
    .addOption(jsonOption())
    .action((folder: string, flags: JsonFlag) =>
      withCompetition(folder, async (competition) =>
        printSurvey(await neededImages(competition, { make: false }), flags),
      ),
    );
  command('make', 'make or pull the missing images ahead of a run; exits 1 if one cannot be had')
    .option('--case <ids...>', 'only for these cases')
    .addOption(jsonOption())
    .action((folder: string, flags: JsonFlag & { case?: string[] }) =>
      withCompetition(folder, async (competition) => {
        const options = { make: true, cases: flags.case, onProgress: warn };
        const survey = await interruptible((signal) => neededImages(competition, { ...options, signal }));
        printSurvey(survey, flags);
        if (survey.problems.length > 0 || survey.images.some(({ state }) => state !== 'ready')) answerNo();
      }),
    );
  command('prune', 'remove the images that Patchcourt made and this competition no longer needs')
    .option('--all', 'also those that it still needs, unless a frozen final pins them', false)
    .addOption(dryRunOption('only say what would be removed').default(false))
    .addOption(jsonOption())
    .action((folder: string, flags: JsonFlag & { all: boolean; dryRun: boolean }) =>
      withCompetition(folder, async (competition) => printPruned(await pruneImages(competition, flags), flags)),
    );
  command('push', "make the competition's images with Docker, and push them to where a cluster pulls them from")
    .option('--registry <prefix>', "such as registry.example.org/cup (default: the cluster's, in your settings)")
    .addOption(jsonOption())
    .action((folder: string, flags: JsonFlag & { registry?: string }) =>
      withCompetition(folder, async (competition) => {
        const onPushing = (name: string): void => warn(`Pushing ${name}`);
        const pushed = await interruptible((signal) => pushImages(competition, { ...flags, signal, onPushing }));
        if (flags.json) return printJson(pushed);
        printTable(
          ['Image', 'Architecture', 'Pushed as'],
          pushed.map(({ image, arch, name }) => [image, arch, name]),
        );
      }),
    );
}
