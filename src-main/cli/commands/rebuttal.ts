import type { Command } from 'commander';
import { registerChecking } from '../rebuttal/checking.ts';
import { registerCuration } from '../rebuttal/curation.ts';
import { registerExchange } from '../rebuttal/exchange.ts';

export function register(program: Command): void {
  const rebuttal = program.command('rebuttal').description('check and curate adversarial tests');
  registerChecking(rebuttal);
  registerCuration(rebuttal);
  registerExchange(rebuttal);
}
