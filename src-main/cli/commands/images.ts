import type { Command } from 'commander';
import { pushImages } from '../../workflows/upkeep/index.ts';
import { jsonOption, type JsonFlag } from '../options.ts';
import { printJson, printTable, warn } from '../print/output.ts';
import { interruptible, withCompetition } from '../with-competition.ts';

export function register(program: Command): void {
  program
    .command('images')
    .description("work with a competition's images")
    .command('push')
    .description("make the competition's images with Docker, and push them to where a cluster pulls them from")
    .argument('<dir>', 'the competition folder')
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
