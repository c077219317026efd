import { copyFileSync, cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { RebuildFailed, tryWithoutReference, type RunWithoutReference } from '../../../adversarial/index.ts';
import { checkSelection, withSession, type Competition, type EngineOptions } from '../../../competition/index.ts';
import { findChild, isFolder, listChildren, MAX_PATCH_BYTES, problemOf, readLimited } from '../../../folder/index.ts';
import { applyPatch } from '../../../formats/patch/index.ts';
import { describeProblem, InputError, OrganizerFault, settleAll } from '../../../lib/index.ts';
import {
  kindOf,
  loadAdversarialTest,
  loadTree,
  openSource,
  overlayTree,
  TEST_KINDS,
  textsOf,
  type CaseVersion,
  type Tree,
} from '../../../model/index.ts';
import { findRefusals, type Context } from '../../../trial/index.ts';
import { readDrafts, type DraftTest } from '../proposals/drafts.ts';
import { PATCHES_FOLDER } from './packet.ts';

export interface DraftResult {
  name: string;
  /** Why the organizers would list it as malformed. */
  problem: string | null;
  patches: ({ patch: string } & RunWithoutReference)[];
}

/** A folder of tests, or one test with the files that go with it. */
async function readDraftsAt(competition: Competition, { settings }: CaseVersion, path: string): Promise<DraftTest[]> {
  if (!existsSync(path)) throw new InputError('There is no such file or folder.', 'Check its name.', { file: path });
  if (isFolder(path)) return readDrafts(path, competition.blobs, settings);
  const alone = mkdtempSync(join(tmpdir(), 'patchcourt-draft-'));
  try {
    const extensions = TEST_KINDS.map((kind) => kindOf({ kind })).flatMap(({ judgedBy, file }) =>
      judgedBy === 'output' && file ? file.extension : [],
    );
    const paired = [...extensions, 'out'];
    const stem = new RegExp(`^(.*)\\.(${paired.join('|')})$`, 'is').exec(basename(path))?.[1];
    const parts =
      stem === undefined ? [] : paired.flatMap((extension) => findChild(dirname(path), `${stem}.${extension}`) ?? []);
    for (const file of [path, ...parts.map((part) => part.path)]) copyFileSync(file, join(alone, basename(file)));
    const data = stem === undefined ? findChild(dirname(path), 'data') : null;
    if (data?.kind === 'folder') cpSync(data.path, join(alone, 'data'), { recursive: true });
    const drafts = await readDrafts(alone, competition.blobs, settings);
    return drafts.map((draft) => ({ ...draft, problem: draft.problem && { ...draft.problem, file: path } }));
  } finally {
    rmSync(alone, { recursive: true, force: true });
  }
}

function patchedTrees({ folder, blobs }: Competition, version: CaseVersion): { patch: string; tree: Tree }[] {
  const patches = join(folder, PATCHES_FOLDER, version.id);
  if (!isFolder(patches))
    throw new InputError('This is no rebuttal packet: it has no patches for the case.', 'Name the unpacked packet.', {
      file: patches,
    });
  const source = openSource(blobs, loadTree(blobs, version.source));
  return listChildren(patches, (name) => name.endsWith('.diff')).map(({ name, path }) => {
    const applied = applyPatch(readLimited(path, MAX_PATCH_BYTES), source, { strict: false, exactPaths: true });
    if (applied.status !== 'applied')
      throw new InputError("This patch does not apply to the packet's source.", 'Unpack the packet afresh.', {
        file: path,
      });
    return { patch: name.replace(/\.diff$/, ''), tree: overlayTree(blobs, source.tree, applied.changes) };
  });
}

/** A rival's dry run. `competition` is an unpacked packet, which has no reference: the draft's own expectation is the oracle. */
export async function tryDrafts(
  competition: Competition,
  request: EngineOptions & { case: string; paths: readonly string[] },
): Promise<DraftResult[]> {
  const roster = await competition.roster();
  checkSelection(roster, { cases: [request.case] });
  const version = roster.cases.find(({ id }) => id === request.case);
  const track = roster.rules.tracks.find(({ id }) => id === version?.settings.track);
  if (version === undefined || track === undefined)
    throw new InputError(`The case ${request.case} cannot be read.`, 'Unpack the packet afresh.');
  const trees = patchedTrees(competition, version);
  const drafts: DraftTest[] = [];
  for (const path of request.paths) {
    try {
      drafts.push(...(await readDraftsAt(competition, version, path)));
    } catch (error) {
      const problem = problemOf(error, dirname(path));
      throw new InputError(problem.cause, problem.cure, problem);
    }
  }
  if (drafts.length === 0)
    throw new InputError('There is no test in what you named.', 'Name a NAME.in, a NAME.sh or a file for the suite.');

  return withSession(competition, { ...request, bringsCode: true }, async (session) => {
    const prepared = await session.prepare(version, track);
    const inSlot = <Result>(work: (context: Context) => Promise<Result>): Promise<Result> =>
      session.inSlot({ kind: 'rebuttal', case: version.id, team: null }, { priority: 0 }, work);
    const tryDraft = async ({ name, hash, problem }: DraftTest): Promise<DraftResult> => {
      if (hash === null || problem !== null) return { name, problem: problem && describeProblem(problem), patches: [] };
      const test = loadAdversarialTest(competition.blobs, hash);
      const { input } = textsOf(test);
      const [refusal] = input === null ? [] : await inSlot((context) => findRefusals(context, prepared, [input]));
      if (refusal) return { name, problem: refusal, patches: [] };
      const cells = trees.map(({ patch, tree }) =>
        inSlot(async (context) => ({ patch, ...(await tryWithoutReference(context, prepared, tree, test)) })),
      );
      return { name, problem: null, patches: await settleAll(cells) };
    };
    return settleAll(drafts.map(tryDraft));
  }).catch((error: unknown) => {
    if (error instanceof RebuildFailed)
      throw new InputError(`A patch does not build here. ${error.message}`, 'Run `patchcourt doctor`.');
    throw error instanceof OrganizerFault ? new InputError(error.message, '') : error;
  });
}
