import { InvalidArgumentError, type Command } from 'commander';
import { serveConsole } from '../console/serve-console.ts';

function parsePort(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65535) throw new InvalidArgumentError('Give a port from 0 to 65535.');
  return Number(value);
}

export function register(program: Command): void {
  program
    .command('serve')
    .description('serve the console on loopback, behind a token')
    .argument('<dir>', 'the competition folder')
    .option('--port <n>', "the port to listen on (default: that of the jury's addresses, or any free one)", parsePort)
    .option('--run', 'start judging at once')
    .action((folder: string, flags: { port?: number; run?: boolean }) => serveConsole({ folder, ...flags }));
}
