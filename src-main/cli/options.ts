import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Selection } from '../judge/index.ts';
import { ARCHITECTURES, parseArchitecture, RUNNER_KINDS, type Architecture, type RunnerKind } from '../model/index.ts';

export interface JsonFlag {
  json?: boolean;
}

export interface ByFlag {
  by?: string;
}

export interface EngineFlags {
  runner?: RunnerKind;
  jobs?: number;
  allowUnenforcedNetwork?: boolean;
}

export interface SelectionFlags {
  track?: string[];
  team?: string[];
  case?: string[];
}

export function parsePositiveWhole(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(value);
}

export function parseArch(name: string): Architecture {
  const arch = parseArchitecture(name);
  if (arch === null) throw new InvalidArgumentError(`Give one of ${ARCHITECTURES.join(', ')} (or amd64, arm64).`);
  return arch;
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON value');
}

/** Either spelling sets `dryRun`. */
export function dryRunOption(description: string): Option {
  return new Option('--preview, --dry-run', description);
}

export function byOption(): Option {
  return new Option('--by <name>', "who decides, for the journal (default: the name in the user's settings)");
}

export function withEngineOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--runner <kind>', 'where to build; host has no isolation (default: docker)').choices(RUNNER_KINDS),
    )
    .option('--jobs <n>', 'sandboxes at once on each engine (default: what it has room for)', parsePositiveWhole)
    .option('--allow-unenforced-network', 'judge on a cluster even if entries can reach the network there');
}

export function withSelectionOptions(
  command: Command,
  nouns: readonly (keyof SelectionFlags)[] = ['track', 'team', 'case'],
): Command {
  for (const noun of nouns) command.option(`--${noun} <id>`, `only this ${noun}; may be repeated`, collect);
  return command;
}

export function selectionOf(flags: SelectionFlags): Selection {
  return { tracks: flags.track, teams: flags.team, cases: flags.case };
}
