import { linkSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hashBytes, hashValue } from '../../../src-main/lib/hash.ts';
import { hashTree, sortTree } from '../../../src-main/model/content/tree.ts';
import { caseFiles, diffOf, rulesFile } from '../../support/competitions/competition-files.ts';
import { writeFiles } from '../../support/files/write-files.ts';
import { range } from '../row.ts';

export interface Size {
  teams: number;
  cases: number;
  /** In each case. */
  files: number;
  /** Of each team, in submissions/. */
  versions: number;
  /** Open findings in Triage, if so many patches pass. */
  findings: number;
}

export const FULL_SIZE: Size = { teams: 30, cases: 1200, files: 366, versions: 10, findings: 2000 };

/** One of each track. */
export const JUDGED_CASES = ['case-1', 'case-2'];

/** Each is really judged, on each track. */
const MOST_PATCHES = 14;
const BROKEN = 'read n\necho $((n + 1))\n';
const ANSWERS = ['$((n * 2))', '$((n + n))', '4', '$((n * 3))', '$((2 * n))'];
const BUILD = '[ "$(echo 2 | sh double.sh)" = 4 ] && cp double.sh double';

/** Patches that are right, over-fitted or wrong, and some that do not apply. No two numbers give the same patch. */
export function patchNumber(number: number) {
  const before = number % 7 === 6 ? 'another file\n' : BROKEN;
  return diffOf('double.sh', before, `read n\ntry${number}=1\necho ${ANSWERS[number % ANSWERS.length]}\n`);
}

const SHARED = {
  'source/double.sh': BROKEN,
  'reference.diff': diffOf('double.sh', BROKEN, 'read n\necho $((n * 2))\n'),
  'tests/public/1.in': '2\n',
  'tests/public/1.out': '4\n',
  'tests/private/1.in': '5\n',
  'tests/private/1.out': '10\n',
};

/** Hard links, which need no room on the disk. An edit of one linked file shows in every case or version. */
function linkFiles(pool: string, folder: string, links: [name: string, path: string][]) {
  for (const parent of new Set(links.map(([, path]) => dirname(path))))
    mkdirSync(join(folder, parent), { recursive: true });
  for (const [name, path] of links) linkSync(join(pool, name), join(folder, path));
}

function writeCases(folder: string, pool: string, size: Size) {
  const units = range(Math.max(0, size.files - 1 - Object.keys(SHARED).length));
  writeFiles(pool, Object.fromEntries(units.map((at) => [`unit${at}`, `int unit${at}(void);\n`.repeat(40)])));
  for (const at of range(size.cases)) {
    const id = `case-${at + 1}`;
    const settings = { image: 'any', run: 'sh double.sh', set: at % 7 === 6 ? 'hidden' : 'public' };
    const ofTrack = at % 2 === 0 ? { track: 'repair' } : { track: 'build', build: BUILD, artifacts: ['double'] };
    writeFiles(folder, caseFiles(id, { ...ofTrack, ...settings }, SHARED));
    const links = units.map((unit): [string, string] => [`unit${unit}`, `lib${unit % 12}/unit${unit}.h`]);
    linkFiles(pool, join(folder, 'cases', id, 'source'), links);
  }
}

/** In the final versions, the first two cases get every patch. */
function writeVersions(folder: string, pool: string, size: Size) {
  const patches = range(Math.min(size.teams, MOST_PATCHES)).map(patchNumber);
  writeFiles(pool, Object.fromEntries(patches.map((patch, at) => [`patch${at}`, patch])));
  const blobs = patches.map((patch) => hashBytes(patch));
  for (const team of range(size.teams)) {
    for (const version of range(size.versions)) {
      const offered = range(size.cases).map((at) => {
        const luck = at < 2 ? team : Buffer.from(hashBytes(`${team} ${at}`), 'hex').readUInt16BE();
        return { path: `patches/case-${at + 1}/1.diff`, number: (luck + size.versions - 1 - version) % patches.length };
      });
      const place = join(folder, `submissions/team-${team + 1}/${version + 1}`);
      linkFiles(
        pool,
        place,
        offered.map(({ path, number }) => [`patch${number}`, path]),
      );
      const file = { kind: 'file', executable: false, bytes: 0, timeRank: 0 } as const;
      const files = hashValue(
        hashTree(sortTree(offered.map(({ path, number }) => ({ ...file, path, blob: blobs[number] })))),
      );
      const received = new Date(Date.UTC(2020, 0, 1 + version, 0, team)).toISOString();
      const asReceived = { couldBeFinal: true, tracks: ['build', 'repair'] };
      writeFiles(place, { 'receipt.json': JSON.stringify({ version: files, received, files, asReceived }) });
    }
  }
}

/** The cases of a track differ only in their names and sets, and the two tracks take turns. */
export function writeFullSizeFiles(folder: string, size: Size) {
  const pool = join(folder, '.pool');
  writeFiles(folder, { ...rulesFile(), '.pool/made': '' });
  writeCases(folder, pool, size);
  writeVersions(folder, pool, size);
  rmSync(pool, { recursive: true });
}
