// Measures each ratio of docs/explanations/performance.md side by side: npm run bench -- [--full] [ROW...]
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir, totalmem } from 'node:os';
import { basename, join } from 'node:path';
import { Argument, Command } from 'commander';
import { messageOf } from '../../src-main/lib/errors.ts';
import type { Row } from './row.ts';

const ROWS = readdirSync(join(import.meta.dirname, 'rows')).map((file) => basename(file, '.ts'));
const HEAD = ['Work', 'Measured', 'Reached', 'Target', 'Met', 'Load before'];

const command = new Command('npm run bench --')
  .addArgument(new Argument('[rows...]', 'all by default').choices(ROWS))
  .option('--full', 'run every patch through the slow baselines, not a sample', false)
  .parse();
const { full } = command.opts<{ full: boolean }>();

async function linesOf(name: string) {
  const folder = mkdtempSync(join(tmpdir(), 'patchcourt-bench-'));
  const load = loadavg()[0].toFixed(1);
  try {
    const { measure } = (await import(`./rows/${name}.ts`)) as { measure: Row };
    const figures = await measure({ full, folder });
    return figures.map((each) => [each.work, each.measured, each.reached, each.target, each.met ? 'yes' : 'no', load]);
  } catch (error) {
    process.exitCode = 1;
    console.error(error);
    return [[name, `FAILED: ${messageOf(error).split('\n')[0]}`, '', '', 'no', load]];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const lines: string[][] = [];
for (const name of command.args.length > 0 ? command.args : ROWS) {
  console.error(`Measuring ${name}`);
  for (const line of await linesOf(name)) {
    console.error(`  ${line.slice(1, 3).join(': ')}`);
    lines.push(line);
  }
}
const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`\n${availableParallelism()} cores of ${cpus()[0].model}, ${memory}, Node ${process.versions.node}\n`);
for (const line of [HEAD, HEAD.map(() => '---'), ...lines]) console.log(`| ${line.join(' | ')} |`);
