import { dirname } from 'node:path';
import { isFolder, listChildren } from '../../../folder/index.ts';
import { InputError } from '../../../lib/index.ts';
import { fileOf, parseArchitecture } from '../../../model/index.ts';
import { underFolder } from '../../../sandbox/index.ts';
import { caseFile, caseIdOf, imageOf, ImportPlan, type ImportJob } from '../plan.ts';
import { readDsc } from './dsc.ts';
import { PACKAGE_LIMITS, packageCase } from './package-case.ts';

function findDsc(source: string): string {
  if (!isFolder(source)) return source;
  const found = listChildren(source).filter(({ name }) => /\.dsc$/i.test(name));
  if (found[0] !== undefined && found.length === 1) return found[0].path;
  throw new InputError(`There are ${found.length} .dsc files here.`, 'Give one, with its tarballs beside it.', {
    file: source,
  });
}

export async function planDebian(job: ImportJob): Promise<ImportPlan> {
  const { blobs, withoutPatch, sourceArch } = job;
  const arch = job.arch ?? parseArchitecture(process.arch) ?? 'x86_64';
  if (sourceArch === arch)
    throw new InputError(`${arch} is the target.`, 'As the source architecture, name one on which the package builds.');
  const dsc = await readDsc(findDsc(job.source));
  const { source, reference, packages, packagesOn, notes, ...recipe } = await packageCase(
    dsc,
    arch,
    withoutPatch,
    blobs,
  );
  if (reference === null) notes.push('It has no reference. If it builds as it stands, it is void.');
  if (job.image === undefined && dsc.version.includes('ubuntu')) {
    notes.push(
      `It is Ubuntu's, but is built on Debian. To be true to it, give an Ubuntu image with ${packages.join(', ')}.`,
    );
  }
  if (job.image !== undefined && sourceArch !== undefined)
    notes.push(
      `Its control needs ${job.image} for ${sourceArch} too. If there is none, add a \`source_image\` to case.yaml.`,
    );
  // Neither the id nor the title names the patch: teams see both.
  const title = `${dsc.name} ${dsc.version} on ${arch}`;
  const ofControl = sourceArch === undefined ? packages : packagesOn(sourceArch);
  const control = {
    source_arch: sourceArch,
    source_packages: job.image === undefined && ofControl.join() !== packages.join() ? ofControl : undefined,
  };
  const settings = {
    title,
    tags: ['deb'],
    ...imageOf(job, packages),
    arch,
    ...control,
    ...recipe,
    limits: PACKAGE_LIMITS,
  };
  const tree = [
    caseFile(job, settings),
    ...underFolder('source', source),
    ...(reference === null ? [] : [fileOf(blobs, 'reference.diff', reference)]),
  ];
  const plan = new ImportPlan(dirname(dsc.file));
  plan.add({ case: caseIdOf(job, job.id ?? `${dsc.name}-${arch}`), team: null, tree, notes });
  return plan;
}
