import { deepStrictEqual } from 'node:assert';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { patchcourt } from '../../support/cli.ts';
import { writeFiles } from '../../support/files/write-files.ts';
import { serveFolder } from '../../support/served.ts';
import { range, type Figure } from '../row.ts';
import { patchNumber } from './files.ts';

const REPORT_STALLS = pathToFileURL(join(import.meta.dirname, '../support/report-stalls.mjs')).href;
const SCREENS = ['overview/summary', 'triage/count', 'results/list?from=0&to=50', 'triage/inbox?blind=false'];
const PATCHED_CASES = 10;

/** Judges a new team from the console, while its screens keep asking. */
export async function measureStalls(folder: string, team = 'newcomer'): Promise<Figure> {
  // Multiples of 35 give patches that are right, and that nobody has built yet.
  const patches = range(PATCHED_CASES).map((at) => [`case-${at + 1}.diff`, patchNumber(35 * (at + 100))]);
  writeFiles(join(folder, 'entries', team, 'patches'), Object.fromEntries(patches));
  const served = await serveFolder(folder, `${folder}-home`, { NODE_OPTIONS: `--import=${REPORT_STALLS}` });
  const { open } = await served.ask('triage/count');
  const startedMs = Date.now();
  await served.ask('judging/start', 'POST', { runner: 'host' });
  while ((await Promise.all(SCREENS.map((path) => served.ask(path)))).at(-1).running) await sleep(300);
  const endedMs = Date.now();
  const { rows } = await served.checked(`results/list?team=${team}&status=solved&from=0&to=50`);
  const { stderr } = await served.stop();

  const listed = (await patchcourt('results', folder, '--team', team, '--json')).json();
  const isSolved = ({ outcome, patches }) => outcome === 'success' || patches[0]?.label === 'high-quality';
  deepStrictEqual([rows.length, listed.filter(isSolved).length], [PATCHED_CASES, PATCHED_CASES]);
  const stalls = [...stderr.matchAll(/^stall (.*)$/gm)]
    .map(([, figures]) => figures.split(' ').map(Number))
    .filter(([atMs]) => atMs >= startedMs && atMs < endedMs);
  const [wallMs, cpuMs] = [1, 2].map((at) => Math.round(Math.max(0, ...stalls.map((stall) => stall[at]))));
  return {
    work: `The longest stall of the console's main thread while judging, with ${open.toLocaleString('en')} open findings`,
    measured: `${listed.length} results judged; at most ${cpuMs} ms of the thread's CPU time at a stretch`,
    reached: `${wallMs} ms`,
    target: 'under 100 ms',
    met: wallMs < 100,
  };
}
