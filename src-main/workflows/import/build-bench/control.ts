import type { Architecture } from '../../../model/index.ts';
import type { ImportJob } from '../plan.ts';
import { environmentOf, type Environment } from './environment.ts';
import type { BuildBenchManifest } from './manifest.ts';

const CONTROL_DOCKERFILE = 'Dockerfile.control';

interface ControlNeeds {
  folder: string;
  manifest: BuildBenchManifest;
  sourceArch: Architecture | null;
  /** What the build needs on that architecture. */
  needs: Parameters<typeof environmentOf>[2];
}

/** Adds the control to the target's environment. Frozen dependencies are the target's, so the control's come from the archive. */
export async function withControl(
  target: Environment,
  { folder, manifest, sourceArch, needs }: ControlNeeds,
  job: ImportJob,
): Promise<Environment> {
  if (sourceArch === null) return target;
  if (job.image !== undefined) {
    const note = `It has no control. Add \`source_arch: ${sourceArch}\` and a \`source_image\` to its case.yaml.`;
    return { ...target, notes: [...target.notes, note] };
  }
  const unfrozen = { ...manifest, build: { ...manifest.build, dependency_dirs: [], dependency_lock: undefined } };
  const { settings: own, files } = await environmentOf(folder, unfrozen, needs, job);
  const settings = { ...target.settings, source_arch: sourceArch };
  const isShared = (file: Environment['files'][number]): boolean =>
    target.files.some((other) => JSON.stringify(other) === JSON.stringify(file));
  if (JSON.stringify(own) === JSON.stringify(target.settings) && files.every(isShared)) return { ...target, settings };
  if (own.dockerfile === undefined) return { ...target, settings: { ...settings, source_packages: own.packages } };
  const added = files.flatMap((file) =>
    file.path === own.dockerfile ? { ...file, path: CONTROL_DOCKERFILE } : isShared(file) ? [] : file,
  );
  return {
    ...target,
    settings: { ...settings, source_dockerfile: CONTROL_DOCKERFILE },
    files: [...target.files, ...added],
  };
}
