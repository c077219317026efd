// Runs the tests and the journeys, and sums both up. With --long, also the tests that CI has no time for.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { ZodType } from 'zod';
import { PACKAGE_ROOT } from '../src-main/lib/installation/assets.ts';
import { findProgram } from '../src-main/lib/programs.ts';
import { playwrightCounts, skipSchema, summarize, vitestCounts, type Counts, type Part } from './test-summary.ts';

const { values } = parseArgs({ options: { long: { type: 'boolean' } } });
// So that no test reads or writes the user's own settings.
const home = mkdtempSync(join(tmpdir(), 'patchcourt-home-'));
const reports = mkdtempSync(join(tmpdir(), 'patchcourt-reports-'));
const [reportFile, skipsFile] = [join(reports, 'report.json'), join(reports, 'skips.jsonl')];
const needsDisplay = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
const xvfb = needsDisplay ? findProgram('xvfb-run') : null;
const env = {
  ...process.env,
  ...(values.long && { PATCHCOURT_LONG_TESTS: '1' }),
  PATCHCOURT_HOME: home,
  PATCHCOURT_TEST_SKIPS_FILE: skipsFile,
  PLAYWRIGHT_JSON_OUTPUT_FILE: reportFile,
};

function runPart(title: string, schema: ZodType<Counts>, script: string, ...args: string[]): Part {
  const command = [join(PACKAGE_ROOT, 'node_modules', script), ...args];
  const options = { cwd: PACKAGE_ROOT, stdio: 'inherit', env } as const;
  rmSync(reportFile, { force: true });
  const { status } = xvfb
    ? spawnSync(xvfb, ['-a', '-s', '-screen 0 1600x1000x24', process.execPath, ...command], options)
    : spawnSync(process.execPath, command, options);
  const counts = existsSync(reportFile) ? schema.parse(JSON.parse(readFileSync(reportFile, 'utf8'))) : null;
  return { title, succeeded: status === 0, counts };
}

writeFileSync(skipsFile, '');
const vitestReporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${reportFile}`];
const parts = [
  runPart('Tests', vitestCounts, 'vitest/vitest.mjs', 'run', ...vitestReporters),
  runPart('Journeys', playwrightCounts, '@playwright/test/cli.js', 'test', '--reporter=list,json'),
];
const lines = readFileSync(skipsFile, 'utf8').split('\n').filter(Boolean);
const skips = lines.map((line) => skipSchema.parse(JSON.parse(line)));
console.log(`\n${summarize(parts, skips)}`);
for (const folder of [home, reports]) rmSync(folder, { recursive: true, force: true });
process.exitCode = parts.every(({ succeeded }) => succeeded) ? 0 : 1;
