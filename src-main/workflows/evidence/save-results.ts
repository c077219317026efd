import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Competition, TestRow } from '../../competition/index.ts';
import { isFolder, isPortableName, nameKey } from '../../folder/index.ts';
import { hashValue, InputError, OrganizerFault, type Hash } from '../../lib/index.ts';
import { readJson, type Attempt, type Blobs, type KeptFiles, type Verdict } from '../../model/index.ts';
import { resultJson } from '../../scoring/index.ts';
import { listPatchTests } from './patch-tests.ts';

const MOST_FOLDERS = 4;

/** Teams choose the names of patches, tests and files. A name that a disk would refuse or follow elsewhere is replaced. */
function safeName(name: string): string {
  if (isPortableName(name) && Buffer.byteLength(name) <= 200) return name;
  const plain = name.replace(/[^\w.-]+/g, '_').slice(-60);
  return `${hashValue(name).slice(0, 8)}-${plain.replace(/\.+$/, '')}`;
}

/** The end of a very deep path becomes one name, so that the whole stays within what a system allows. */
function namesIn(path: string): string[] {
  const names = path.split('/').filter(Boolean);
  return names.length > MOST_FOLDERS ? [...names.slice(0, MOST_FOLDERS), names.slice(MOST_FOLDERS).join('/')] : names;
}

class EvidenceFolder {
  /** The files that the store no longer has. */
  readonly lost: string[] = [];
  private readonly used = new Set<string>();
  private readonly root: string;
  private readonly blobs: Blobs;

  constructor(root: string, blobs: Blobs) {
    this.root = root;
    this.blobs = blobs;
  }

  /** Names that differ only in letter case are one file on some disks, so the later name gets a number. */
  private claim(names: string[]): string {
    const plain = join(this.root, ...names.map(safeName));
    let path = plain;
    for (let copy = 2; this.used.has(nameKey(path)); copy++) path = `${plain}.${copy}`;
    this.used.add(nameKey(path));
    mkdirSync(dirname(path), { recursive: true });
    return path;
  }

  /** Goes on without what the store has lost. */
  async unlessLost(what: string, work: () => Promise<void>): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof OrganizerFault)) throw error;
      this.lost.push(what);
      return false;
    }
  }

  async copy(names: string[], blob: Hash | null | undefined): Promise<void> {
    if (!blob) return;
    const path = this.claim(names);
    if (!(await this.unlessLost(path, () => writeFile(path, this.blobs.stream(blob))))) rmSync(path, { force: true });
  }

  writeJson(names: string[], value: unknown): Promise<void> {
    return writeFile(this.claim(names), `${JSON.stringify(value, null, 2)}\n`);
  }
}

async function saveTests(folder: EvidenceFolder, place: string[], rows: TestRow[]): Promise<void> {
  const tests = rows.filter(({ kind }) => kind !== 'file');
  await folder.writeJson(
    [...place, 'tests.json'],
    tests.map(({ suite, id, status, failure, seconds, setAside }) => {
      const { reason = null, message = null } = failure ?? {};
      return { suite, id, status, reason, message, seconds, set_aside: setAside };
    }),
  );
  for (const { suite, id, input, script, expected, actual, errors, failure } of tests) {
    if (failure === null) continue;
    const files = { input, script, expected, output: actual, errors, checker: failure.output };
    for (const [name, blob] of Object.entries(files)) await folder.copy([...place, 'tests', suite, id, name], blob);
  }
}

async function saveAttempt(competition: Competition, folder: EvidenceFolder, attempt: Attempt): Promise<void> {
  const { stages, patches, transcript, keptFiles } = attempt.facts;
  const home = [attempt.team, attempt.case];
  for (const { name, log } of stages) await folder.copy([...home, 'logs', `${name}.log`], log);
  for (const patch of patches) {
    const place = [...home, 'patches', patch.name];
    await folder.copy([...place, 'submitted.diff'], patch.submitted);
    await folder.copy([...place, 'applied.diff'], patch.applied?.diff);
    await folder.copy([...place, 'build.log'], patch.build?.log);
    await folder.unlessLost(`the tests of ${place.join('/')}`, async () =>
      saveTests(folder, place, await listPatchTests(competition, attempt, patch)),
    );
  }
  await folder.copy([...home, 'agent', 'transcript.json'], transcript);
  await folder.unlessLost(`the agent's files of ${home.join('/')}`, async () => {
    const files = keptFiles === undefined ? [] : (readJson(competition.blobs, keptFiles) as KeptFiles).files;
    for (const { path, blob } of files) await folder.copy([...home, 'agent', ...namesIn(path)], blob);
  });
}

/** Writes each result's diffs, logs, tests and agent output to `root/TEAM/CASE/`. Returns what the store has lost. */
export async function saveResults(
  competition: Competition,
  results: readonly { attempt: Attempt; verdict: Verdict }[],
  root: string,
): Promise<string[]> {
  if (existsSync(root) && (!isFolder(root) || readdirSync(root).length > 0))
    throw new InputError('Something is here already.', 'Save into a new or empty folder.', { file: root });
  const folder = new EvidenceFolder(root, competition.blobs);
  for (const { attempt, verdict } of results) {
    await folder.writeJson([attempt.team, attempt.case, 'result.json'], resultJson(attempt, verdict));
    await saveAttempt(competition, folder, attempt);
  }
  return folder.lost;
}
