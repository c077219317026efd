import type { Command } from 'commander';
import { source } from '../cache-keys/source.ts';

function withJson(command: Command, names: string[]): string[] {
  return [
    ...(command.options.some(({ long }) => long === '--json') ? [names.join(' ')] : []),
    ...command.commands.flatMap((child) => withJson(child, [...names, child.name()])),
  ];
}

/** Every command that has --json and every route, named as their steps are. */
export function listSurface() {
  const routes = source
    .createApp(new source.ConsoleSession(null))
    .routes.filter(({ path }) => path.startsWith('/api/'))
    .map(({ method, path }) => `${method} ${path.slice('/api/'.length)}`);
  return [...new Set([...withJson(source.makeProgram(), []), ...routes])];
}

/** The command or route of a step such as `rank #2`. */
export const subjectOf = (step: string) => step.replace(/ #\d+$/, '');
