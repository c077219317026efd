import { InvalidArgumentError, type Command } from 'commander';
import { DEFAULT_SETTLE_SECONDS, watch, type WatchEvent } from '../../watch/index.ts';
import { jsonOption, withEngineOptions, type EngineFlags, type JsonFlag } from '../options.ts';
import { answerNo, print, printJson, warn } from '../print/output.ts';
import { interruptible, withCompetition } from '../with-competition.ts';

type Flags = EngineFlags & JsonFlag & { once?: boolean; settle: number };

function parseSeconds(value: string): number {
  if (!/^\d{1,5}(\.\d+)?$/.test(value)) throw new InvalidArgumentError('Give a number of seconds.');
  return Number(value);
}

export function register(program: Command): void {
  withEngineOptions(program.command('watch'))
    .description('take in what teams put in inbox/, judge it on the public cases, and write outbox/ and site/')
    .argument('<dir>', 'the competition folder')
    .option('--once', 'do what is there, and exit')
    .option(
      '--settle <seconds>',
      'how long an upload that is not a zip must stay unchanged',
      parseSeconds,
      DEFAULT_SETTLE_SECONDS,
    )
    .addOption(jsonOption())
    .action((folder: string, flags: Flags) =>
      withCompetition(folder, async (competition) => {
        const events: WatchEvent[] = [];
        const onEvent = (event: WatchEvent): void => {
          if (flags.json) events.push(event);
          if (flags.once && event.kind === 'trouble') answerNo();
          (flags.json || event.kind === 'trouble' ? warn : print)(
            `${event.when} ${event.kind.padEnd(7)} ${event.text}`,
          );
        };
        const onStarted = (): void => {
          if (!flags.once) warn(`Watching the inbox of ${competition.folder}. Ctrl-C stops.`);
          if (flags.runner === 'host') warn('Judging on this machine, with no isolation. The results are unofficial.');
        };
        await interruptible((signal) =>
          watch(competition, { ...flags, settleSeconds: flags.settle, signal, onStarted, onEvent }),
        );
        if (flags.json) printJson({ events });
      }),
    );
}
