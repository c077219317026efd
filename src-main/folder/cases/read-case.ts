import { resolve } from 'node:path';
import { hashValue, InputError, nearest } from '../../lib/index.ts';
import {
  caseAffecting,
  RESULT_EFFECTS,
  storeTree,
  type Blobs,
  type BrokenCase,
  type CaseSettings,
  type CaseVersion,
  type Tree,
} from '../../model/index.ts';
import { MAX_PATCH_BYTES } from '../entries/read-patches.ts';
import { findChild, insidePath, isFolder, isLitter, nameKey } from '../files/names.ts';
import { readTree } from '../files/read-tree.ts';
import { plainScript, readLimited } from '../files/saved-text.ts';
import { problemOf, relativeProblem } from '../problems.ts';
import type { TrackList } from '../read-rules.ts';
import { findYaml, type YamlFile } from '../yaml/yaml-file.ts';
import { readCaseSettings, salvagePlace } from './case-settings.ts';
import { readCaseTests } from './case-tests.ts';
import { lockedArchitecture } from './dependency-lock.ts';
import { findFailureLog } from './large-logs.ts';
import { checkSeal } from './seal.ts';
import { correctPrograms } from './shared-extras.ts';

export interface CaseContext {
  id: string;
  rules: TrackList;
  /** The competition folder, from which problems name their files. */
  root: string;
  /** A kit withholds the private tests. */
  isKit: boolean;
}

const NOT_EXTRA = /^(case\.ya?ml|source|tests|reference\.(diff|patch)|failure\.log(\.gz)?|checksums\.sha256)$/i;

/** Reads the case's other files. Scripts that the settings name must be among them, and lose any CRLF and byte-order mark. */
async function readExtras(
  folder: string,
  yaml: YamlFile<CaseSettings>,
  blobs: Blobs,
): Promise<{ extras: Tree; settings: CaseSettings }> {
  const extras = [...(await readTree(folder, blobs, { skip: (name, path) => isLitter(name) || NOT_EXTRA.test(path) }))];
  const settings = { ...yaml.value };
  for (const key of ['dockerfile', 'source_dockerfile', 'lock', 'checker', 'validator'] as const) {
    const written = settings[key];
    if (written === undefined) continue;
    const wanted = insidePath(written) ?? '';
    const script =
      extras.find(({ path }) => path === wanted) ?? extras.find(({ path }) => nameKey(path) === nameKey(wanted));
    if (script?.kind !== 'file') {
      const near = nearest(
        written,
        extras.map(({ path }) => path),
      );
      const cure =
        near === null ? 'Put the file beside case.yaml, outside source/ and tests/.' : `Did you mean "${near}"?`;
      throw yaml.refuse([key], `The case has no ${key} "${written}".`, cure);
    }
    const content = plainScript(blobs.read(script.blob));
    extras[extras.indexOf(script)] = { ...script, blob: blobs.put(content), bytes: content.length };
    settings[key] = script.path;
  }
  if (settings.lock !== undefined) settings.arch = lockedArchitecture(folder, settings.lock, yaml);
  return { extras, settings };
}

function hashCase({
  id,
  settings,
  source,
  extras,
  reference,
  failureLog,
  tests,
  seal,
}: Omit<CaseVersion, 'hash'>): string {
  return hashValue({
    id,
    settings: caseAffecting(settings, ...RESULT_EFFECTS, 'calibration', 'agent'),
    source: source.content,
    extras: extras.content,
    reference,
    failureLog,
    tests,
    isTampered: seal.status === 'mismatch',
  });
}

/** The version that a case is once its changes are accepted by a new seal. */
export function withoutSeal(version: CaseVersion): CaseVersion {
  const unsealed = { ...version, seal: { status: 'unsealed' as const, changed: [] } };
  return { ...unsealed, hash: hashCase(unsealed) };
}

async function readVersion(
  folder: string,
  { id, rules, root, isKit }: CaseContext,
  blobs: Blobs,
): Promise<CaseVersion> {
  const file = findYaml(folder, 'case');
  if (file === null) {
    throw new InputError('This case has no case.yaml.', 'Add one, or move the folder out of cases/.', { file: folder });
  }
  const yaml = readCaseSettings(file.path, rules);
  const source = findChild(folder, 'source');
  if (source === null || !isFolder(source.path)) {
    throw new InputError('This case has no source folder.', 'Put the broken program in source/.', { file: folder });
  }
  const { extras, settings } = await readExtras(folder, yaml, blobs);
  if (!isKit && settings.meta_data?.correct_folder !== undefined && correctPrograms(extras, settings).length === 0) {
    const cause = `The case has no files in a folder "${settings.meta_data.correct_folder}".`;
    throw yaml.refuse(
      ['meta_data', 'correct_folder'],
      cause,
      'Put the folder beside case.yaml, or remove the setting.',
    );
  }
  const tests = await readCaseTests(folder, yaml, blobs);
  const reference = findChild(folder, 'reference.diff', 'reference.patch');
  const log = findFailureLog(folder);
  const version = {
    id,
    settings,
    source: storeTree(blobs, await readTree(source.path, blobs)),
    extras: storeTree(blobs, extras),
    reference: reference === null ? null : blobs.put(readLimited(reference.path, MAX_PATCH_BYTES)),
    failureLog: log === null ? null : { blob: (await blobs.putFile(log.path)).blob, gzipped: /\.gz$/i.test(log.name) },
    tests: { public: tests.public, private: isKit ? null : tests.private },
    seal: await checkSeal(folder, blobs, isKit),
    warnings: tests.warnings.map((warning) => relativeProblem(warning, root)),
  };
  return { ...version, hash: hashCase(version) };
}

/** Reads one case's folder into blobs. Whatever is wrong in it comes back as a `BrokenCase`. */
export async function readCase(
  caseFolder: string,
  context: CaseContext,
  blobs: Blobs,
): Promise<CaseVersion | BrokenCase> {
  const folder = resolve(caseFolder);
  try {
    return await readVersion(folder, context, blobs);
  } catch (error) {
    const problem = relativeProblem(problemOf(error, folder), context.root);
    return { id: context.id, ...salvagePlace(folder, context.rules), problem };
  }
}
