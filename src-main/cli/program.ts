import { Command } from 'commander';
import { VERSION } from '../lib/index.ts';

const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', { import: 'register', eager: true });

/** Each file in commands/ adds its own command through `register`. */
export function makeProgram(): Command {
  const program = new Command('patchcourt')
    .description('Runs and judges program-repair competitions.')
    .version(VERSION)
    .showSuggestionAfterError()
    .exitOverride();
  for (const register of Object.values(commands)) register(program);
  return program;
}
