import { basename, dirname, posix, relative } from 'node:path';
import { insidePath, isFolder, listChildren, readLimited } from '../../../folder/index.ts';
import { decodeText, InputError } from '../../../lib/index.ts';
import { MIB, type Architecture } from '../../../model/index.ts';
import { underFolder } from '../../../sandbox/index.ts';
import { readDsc } from '../debian/dsc.ts';
import { packageCase } from '../debian/package-case.ts';
import {
  caseFile,
  caseIdOf,
  copyOf,
  ImportPlan,
  type ImportJob,
  type PlannedFolder,
  type WrittenCase,
} from '../plan.ts';
import { findInside, requireInside } from '../source-files.ts';
import { withControl } from './control.ts';
import { environmentOf, type Environment } from './environment.ts';
import { MANIFESTS, readManifest, verifyInput, type BuildBenchManifest } from './manifest.ts';
import { INPUT, limitsOf, platformTags, policyOf, sourceArchOf } from './platform.ts';
import { readRpmSource, rpmBuild } from './rpm-case.ts';
import { buildRequiresOf } from './spec.ts';

const MAX_DEPTH = 4;
const MAX_SPEC_BYTES = 16 * MIB;

interface Found {
  folder: string;
  manifest: BuildBenchManifest;
  recipe: string;
  arch: Architecture;
}

function findCases(folder: string, depth: number): string[] {
  const children = listChildren(folder);
  const has = (names: readonly string[]): boolean => children.some(({ name }) => names.includes(name.toLowerCase()));
  const inner = (): string[] =>
    depth === 0
      ? []
      : children.filter(({ kind }) => kind === 'folder').flatMap(({ path }) => findCases(path, depth - 1));
  if (!has(MANIFESTS)) return inner();
  // A set of cases may have a manifest of its own.
  const cases = has(['input', 'source']) ? [] : inner();
  return cases.length > 0 ? cases : [folder];
}

function findRecipe(folder: string, { build, package_type: type }: BuildBenchManifest): string {
  const pattern = type === undefined ? /\.(dsc|spec)$/i : type === 'deb' ? /\.dsc$/i : /\.spec$/i;
  const recipes = ['input', 'source/input'].flatMap((input) => {
    const place = findInside(folder, input);
    return place === null
      ? []
      : listChildren(place)
          .filter(({ name }) => pattern.test(name))
          .map(({ name }) => `${input}/${name}`);
  });
  const named =
    build.recipe === undefined
      ? recipes
      : recipes.filter((path) => [path, posix.basename(path)].includes(insidePath(build.recipe ?? '') ?? ''));
  if (named[0] !== undefined && named.length === 1) return named[0];
  const cause =
    named.length > 1
      ? 'It has several recipes.'
      : `Its recipe ${build.recipe ?? '(a .dsc or .spec)'} is not in input/ or source/input/.`;
  throw new InputError(cause, 'Name the right one as build.recipe in manifest.json.');
}

async function debianCase({ folder, manifest, recipe, arch }: Found, job: ImportJob): Promise<Environment> {
  const dsc = await readDsc(requireInside(folder, recipe));
  const { source, packages, packagesOn, build, artifacts, forbidden, notes } = await packageCase(
    dsc,
    arch,
    undefined,
    job.blobs,
  );
  const target = await environmentOf(folder, manifest, { type: 'deb', packages, arch }, job);
  const sourceArch = sourceArchOf(manifest, arch);
  const needs = { type: 'deb', packages: packagesOn(sourceArch ?? arch), arch: sourceArch ?? arch } as const;
  const environment = await withControl(target, { folder, manifest, sourceArch, needs }, job);
  const policy = policyOf(manifest, posix.dirname(recipe));
  const settings: WrittenCase = {
    title: `${dsc.name} ${dsc.version} on ${arch}`,
    ...environment.settings,
    build: `cd ${INPUT} || exit 1\n${build}`,
    // dpkg leaves its packages beside the package's folder, which is at the top of the source.
    artifacts: [...manifest.expected_artifacts.binary, ...artifacts].map((glob) => posix.basename(glob)),
    allowed: policy.allowed,
    forbidden: [...policy.forbidden, ...forbidden.map((glob) => `${INPUT}/${glob}`)],
  };
  return {
    settings,
    files: [...environment.files, ...underFolder(`source/${INPUT}`, source)],
    notes: [...notes, ...environment.notes, ...policy.notes],
  };
}

async function rpmCase({ folder, manifest, recipe, arch }: Found, job: ImportJob): Promise<Environment> {
  if (/\p{Cc}/u.test(recipe)) throw new InputError("Its recipe's name holds a control character.", 'Rename it.');
  const required = buildRequiresOf(decodeText(readLimited(requireInside(folder, recipe), MAX_SPEC_BYTES)));
  const spec = `${INPUT}/${posix.basename(recipe)}`;
  const needs = { type: 'rpm', recipe: spec, required } as const;
  const control = { folder, manifest, sourceArch: sourceArchOf(manifest, arch), needs };
  const environment = await withControl(await environmentOf(folder, manifest, needs, job), control, job);
  const { binary } = manifest.expected_artifacts;
  const { notes, ...policy } = policyOf(manifest, posix.dirname(recipe));
  const settings: WrittenCase = {
    title: `${posix.basename(recipe).replace(/\.spec$/i, '')} on ${arch}`,
    ...environment.settings,
    build: rpmBuild(spec),
    artifacts: (binary.length > 0 ? binary : ['*.rpm']).map((glob) => `../rpmbuild/RPMS/*/${posix.basename(glob)}`),
    ...policy,
  };
  const source = await readRpmSource(folder, recipe, job.blobs);
  const files = [...environment.files, ...underFolder(`source/${INPUT}`, source)];
  return { settings, files, notes: [...environment.notes, ...notes] };
}

async function planCase(folder: string, job: ImportJob): Promise<PlannedFolder> {
  const manifest = readManifest(folder);
  const recipe = findRecipe(folder, manifest);
  const arch = job.arch ?? manifest.build.architecture ?? manifest.platform.target_arch;
  if (arch === undefined) throw new InputError('It names no architecture.', 'Set build.architecture in manifest.json.');
  const isVerified = await verifyInput(folder, posix.dirname(recipe));
  const type = /\.dsc$/i.test(recipe) ? 'deb' : 'rpm';
  const { settings, files, notes } = await (type === 'deb' ? debianCase : rpmCase)(
    { folder, manifest, recipe, arch },
    job,
  );
  if (!isVerified && type === 'rpm') notes.push('It has no checksums to verify.');
  const tags = ['build-bench', type, ...platformTags(manifest, arch)];
  const tree = [caseFile(job, { tags, arch, ...settings, limits: limitsOf(manifest, job.caseTrack()) }), ...files];
  const log = findInside(folder, 'logs/target-failure.log') ?? findInside(folder, 'logs/target-failure.log.gz');
  if (log !== null) tree.push(await copyOf(job.blobs, /\.gz$/i.test(log) ? 'failure.log.gz' : 'failure.log', log));
  return { case: caseIdOf(job, manifest.case_id ?? basename(folder)), team: null, tree, notes };
}

/** Takes one case's folder, or any folder above cases. */
export async function planBuildBench(job: ImportJob): Promise<ImportPlan> {
  const root = isFolder(job.source) ? job.source : dirname(job.source);
  const folders = findCases(root, MAX_DEPTH);
  if (folders.length === 0) {
    throw new InputError('No folder here has a manifest.json or a case.json.', 'Name a case, or a folder of cases.', {
      file: root,
    });
  }
  const plan = new ImportPlan(root);
  for (const folder of folders) {
    await plan.attempt(relative(root, folder) || basename(folder), async () => plan.add(await planCase(folder, job)));
  }
  return plan;
}
