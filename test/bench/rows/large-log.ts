import { deepStrictEqual } from 'node:assert';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { rulesFile, caseFiles } from '../../support/competitions/competition-files.ts';
import { writeFiles } from '../../support/files/scratch.ts';
import { range, timed, type Row } from '../row.ts';
import { inTurns, serveMeasured, withinTwice } from '../support/scale.ts';

const WORK = 'A 2 GB log against a 20 KB one';
const ROUNDS = 5;

function writeCase(folder: string, pieces: number, linesInPiece: number) {
  const settings = { track: 'build', image: 'any', build: 'make' };
  writeFiles(folder, { ...rulesFile(), ...caseFiles('c', settings, { 'source/Makefile': 'all:\n' }) });
  const line = (n: number) => `gcc -O2 -Wall -Werror=format-security -Iinclude -c src/unit${n}.c -o obj/unit${n}.o\n`;
  const piece = range(linesInPiece).map(line).join('');
  for (let count = 0; count < pieces; count++) appendFileSync(join(folder, 'cases/c/failure.log'), piece);
  return folder;
}

/** Opens a folder that has never been read, and goes through the Cases screen to the first lines of its case's log. */
async function openLog(folder: string) {
  rmSync(join(folder, '.patchcourt'), { recursive: true, force: true });
  const served = await serveMeasured(folder);
  // The Cases screen lists the large logs that are still being stored, and otherwise the cases.
  let [{ log } = { log: null }] = await served.ask('cases/logs-being-stored');
  if (log === null) {
    await served.ask('cases/list');
    log = (await served.ask('cases/view?case=c')).version.failureLog.blob;
  }
  const { rows } = await served.ask(`logs/${log}/rows?from=0&count=200`);
  return { served, rows };
}

export const measure: Row = async ({ folder }) => {
  const folders = [writeCase(join(folder, 'small'), 1, 245), writeCase(join(folder, 'large'), 2500, 10_000)];
  const seconds = await inTurns(folders, ROUNDS, async (each) => {
    const opened = await timed(() => openLog(each));
    await opened.result.served.stop();
    return opened.seconds;
  });
  const sides = [];
  for (const each of folders) {
    const { served, rows } = await openLog(each);
    // The peak covers counting the log's lines, and hashing and storing it.
    await served.checked('overview/summary');
    sides.push({ rows, ...(await served.stop()) });
  }
  const [small, large] = sides;
  deepStrictEqual([large.rows.length, large.rows], [200, small.rows]);
  const moreMb = Math.round(large.peakMb - small.peakMb);
  return [
    withinTwice(`${WORK}: from starting on a new folder to its first screen`, seconds),
    {
      work: `${WORK}: peak memory, until it is stored`,
      measured: `${Math.round(large.peakMb)} MB against ${Math.round(small.peakMb)} MB`,
      reached: `${moreMb} MB more`,
      target: 'under 100 MB more',
      met: moreMb < 100,
    },
  ];
};
