import { imageSourceOf } from '../folder/index.ts';
import { describeProblem, OrganizerFault } from '../lib/index.ts';
import {
  isBroken,
  readJson,
  resolveLimits,
  type Blobs,
  type BrokenCase,
  type CaseVersion,
  type TestSet,
  type TestSets,
  type Track,
} from '../model/index.ts';
import type { ImageRequest } from '../sandbox/index.ts';
import type { Context, PreparedCase } from './context.ts';

export function loadTestSets(blobs: Blobs, { tests }: CaseVersion): TestSets {
  return {
    public: readJson(blobs, tests.public) as TestSet,
    private: tests.private === null ? null : (readJson(blobs, tests.private) as TestSet),
  };
}

export function imageNeededBy(blobs: Blobs, version: CaseVersion): Pick<ImageRequest, 'source' | 'arch'> {
  return { source: imageSourceOf(version, blobs), arch: version.settings.arch ?? null };
}

/** Checks a case's seal and gets its image. */
export async function prepareCase(
  context: Context,
  subject: CaseVersion | BrokenCase,
  track: Track,
): Promise<PreparedCase> {
  const { store, runner, signal, activity } = context;
  if (isBroken(subject)) throw new OrganizerFault('broken-case', describeProblem(subject.problem));
  if (subject.seal.status === 'mismatch') {
    const changed = subject.seal.changed.slice(0, 5).join(', ');
    const cure = 'Restore the files, or seal the case again with `check --seal`.';
    throw new OrganizerFault('checksum-mismatch', `The case differs from its checksums.sha256 in ${changed}. ${cure}`);
  }
  const image = await runner.prepareImage({
    ...imageNeededBy(store.blobs, subject),
    blobs: store.blobs,
    onProgress: (detail) => activity.update({ detail }),
    signal,
  });
  const limits = resolveLimits(track.limits, subject.settings.limits);
  const factor = image.emulated ? track.emulation_factor : 1;
  // A timer holds at most 24 days, and a batch adds several limits up.
  const stretch = (seconds: number): number => Math.min(seconds * factor, 7 * 86_400);
  return {
    version: subject,
    track,
    image,
    limits: {
      ...limits,
      build_seconds: stretch(limits.build_seconds),
      test_seconds: stretch(limits.test_seconds),
      suite_seconds: stretch(limits.suite_seconds),
    },
    tests: loadTestSets(store.blobs, subject),
    venue: { runner: runner.kind, engine: image.engine, image: image.id, arch: image.arch, emulated: image.emulated },
  };
}
