// How busy the queue keeps its slots, with a simulated sandbox: npm run bench:queue -- [--cases N] [--teams N] ...
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command } from 'commander';
import { build } from 'vite';
import type * as Simulation from './support/queue-simulation.ts';

const TARGET = 0.95;
const size = new Command('npm run bench:queue --')
  .option('--cases <n>', 'cases', Number, 1000)
  .option('--teams <n>', 'teams', Number, 30)
  .option('--slots <n>', 'slots', Number, 500)
  .option('--seconds <n>', "a build's mean length", Number, 60)
  .parse()
  .opts<Simulation.Size>();

// Built as the product is, since the store finds its migrations with `import.meta.glob`.
const outDir = join(import.meta.dirname, '../../test-results/queue-bench');
const ssr = join(import.meta.dirname, 'support/queue-simulation.ts');
await build({ configFile: false, logLevel: 'warn', ssr: { external: true }, build: { ssr, outDir, target: 'node20' } });
const { simulate }: typeof Simulation = await import(pathToFileURL(join(outDir, 'queue-simulation.js')).href);
const folder = mkdtempSync(join(tmpdir(), 'patchcourt-bench-'));
try {
  const { jobs, busy, clockSeconds, realSeconds, cpuSeconds } = await simulate(folder, size);
  console.log(`${jobs} jobs kept ${size.slots} slots ${(100 * busy).toFixed(1)}% busy (target ${100 * TARGET}%).`);
  console.log(
    `${clockSeconds.toFixed(0)} s on the simulated clock, of which ${realSeconds.toFixed(0)} s really passed.`,
  );
  console.log(`The judge used ${((1000 * cpuSeconds) / jobs).toFixed(1)} ms of CPU a job.`);
  console.log(`${availableParallelism()} cores, load ${loadavg()[1].toFixed(1)}, Node ${process.versions.node}.`);
  if (busy < TARGET) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
