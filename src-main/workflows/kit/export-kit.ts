import { managedSource } from '../../agent/index.ts';
import {
  hashImageRequest,
  KIT_FILE,
  NoEngineError,
  pinRoster,
  withSession,
  type Competition,
  type EngineOptions,
  type Kit,
} from '../../competition/index.ts';
import { controlVersionOf, isFolder, noteOnExtras, readRoster, writeFolder } from '../../folder/index.ts';
import { describeProblem, InputError, OrganizerFault, plural, writeAtomically } from '../../lib/index.ts';
import { fileOf, resolveLimits, storeTree, type Blobs, type CaseVersion, type Rules } from '../../model/index.ts';
import { underFolder } from '../../sandbox/index.ts';
import { imageNeededBy, loadTestSets } from '../../trial/index.ts';
import { kitCase, kitExtras } from './kit-case.ts';
import { existsSync, readdirSync, rmdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { stringify } from 'yaml';

const README = `# Competitor's kit

The public cases of this competition, without their private tests and references.

    patchcourt agent init ../my-agent
    patchcourt try . --case ID --agent ../my-agent
    patchcourt try . --case ID --patch my.diff
    patchcourt agent pack ../my-agent

An agent that calls a model uses your own endpoint here: set PATCHCOURT_MODEL_BASE_URL and PATCHCOURT_MODEL_KEY.
kit.json pins the evaluator, the limits and the images, and \`try\` warns when yours differ.
`;

export interface KitReport {
  folder: string;
  cases: string[];
  images: Kit['images'];
  warnings: string[];
}

type Warn = (warning: string) => void;

/** Only images that the engine already holds: making them all could take an hour. */
async function pinKitImages(
  competition: Competition,
  { rules, cases }: { rules: Rules; cases: CaseVersion[] },
  options: EngineOptions,
  warn: Warn,
): Promise<Pick<Kit, 'runner' | 'images'>> {
  const { blobs } = competition;
  // By the request that the kit will make, whose Dockerfile sees fewer files than the organizer's.
  const byRequest = new Map([
    ...cases
      .flatMap((version) => [version, controlVersionOf(version) ?? []].flat())
      .map((version) => {
        const inKit = { ...version, extras: storeTree(blobs, kitExtras(blobs, version)) };
        return [hashImageRequest(imageNeededBy(blobs, inKit)), imageNeededBy(blobs, version)] as const;
      }),
    ...rules.tracks.map((track) => {
      const need = { source: managedSource(track), arch: null };
      return [hashImageRequest(need), need] as const;
    }),
  ]);
  try {
    return await withSession(competition, { ...options, bringsCode: true }, async ({ runner, signal }) => {
      const images: Kit['images'] = [];
      for (const [request, need] of runner.kind === 'host' ? [] : byRequest) {
        if (!(await runner.hasImage(need))) continue;
        const { name, id } = await runner.prepareImage({
          ...need,
          blobs,
          signal,
          onProgress: () => undefined,
        });
        images.push({ request, name, id });
      }
      const missing = byRequest.size - images.length;
      if (missing > 0)
        warn(`The kit has no digest for ${plural(missing, 'image')}. Run the competition in Docker first.`);
      return { runner: runner.kind, images };
    });
  } catch (error) {
    if (!(error instanceof NoEngineError || error instanceof OrganizerFault)) throw error;
    warn(
      error instanceof NoEngineError
        ? 'No engine answers, so the kit has no digests of its images. Start Docker and export it again.'
        : `The kit has no digests of its images, so export it again once this is mended: ${error.message}`,
    );
    return { images: [] };
  }
}

function hasPrivateTests(blobs: Blobs, version: CaseVersion): boolean {
  const { tests = [], files = [] } = loadTestSets(blobs, version).private ?? {};
  return tests.length + files.length > 0;
}

function warnAbout(competition: Competition, version: CaseVersion, warn: Warn): void {
  const { id, settings, seal, hash } = version;
  if (seal.status === 'mismatch') {
    throw new InputError(`The case ${id} differs from its checksums.`, 'Restore it, or seal it again.');
  }
  if (settings.suite !== undefined && competition.store.calibrations.official(hash) === null) {
    warn(`${id}: not checked yet, so the kit cannot say which of its suite's tests must pass. Run \`check\` first.`);
  }
  noteOnExtras(version, kitExtras(competition.blobs, version)).forEach(warn);
}

/** Writes a competition folder for competitors: the rules and the public side of the public cases. */
export async function exportKit(
  competition: Competition,
  out: string,
  options: EngineOptions = {},
): Promise<KitReport> {
  const folder = resolve(out);
  if (existsSync(folder) && !(isFolder(folder) && readdirSync(folder).length === 0)) {
    throw new InputError('Something is here already.', 'Name a new or an empty folder.', { file: folder });
  }
  const { blobs } = competition;
  const roster = await competition.refresh();
  const warnings: string[] = [];
  const warn: Warn = (warning) => void warnings.push(warning);
  const cases = roster.cases.filter(({ settings }) => settings.set === 'public');
  if (cases.length === 0)
    throw new InputError('There is no public case to put in a kit.', 'Give a case `set: public`.');
  for (const { id, problem } of roster.brokenCases) warn(`${id}: left out. ${describeProblem(problem)}`);
  for (const version of cases) warnAbout(competition, version, warn);
  const images = await pinKitImages(competition, { rules: roster.rules, cases }, options, warn);
  // Every limit is written out, since another version may have other defaults.
  const tracks = roster.rules.tracks.map((track) => ({
    ...track,
    limits: resolveLimits(track.limits, {}),
    // A smoke test may still name a case that has since been hidden.
    smoke_cases: track.smoke_cases?.filter((name) => cases.some(({ id }) => id === name)),
  }));
  const tree = [
    fileOf(blobs, 'competition.yaml', stringify({ ...roster.rules, tracks }, { aliasDuplicateObjects: false })),
    fileOf(blobs, 'README.md', README),
    fileOf(blobs, KIT_FILE, '{}\n'),
    ...cases.flatMap((version) =>
      underFolder(
        `cases/${version.id}`,
        kitCase(blobs, version, competition.store.calibrations.official(version.hash)),
      ),
    ),
  ];
  if (existsSync(folder)) rmdirSync(folder);
  await writeFolder(folder, tree, blobs);
  const withheld = cases.filter((version) => hasPrivateTests(blobs, version)).map(({ id }) => id);
  const kit: Kit = { ...pinRoster(await readRoster(folder, blobs)), ...images, withheld };
  writeAtomically(join(folder, KIT_FILE), `${JSON.stringify(kit, null, 2)}\n`);
  return { folder, cases: cases.map(({ id }) => id), images: kit.images, warnings };
}
