import type { Stage } from './stage.ts';

export const prepareCaseStage: Stage = (job, draft, say) => {
  if (draft.mishap !== null) return 'skipped';
  const { version, image, venue, calibration, track } = job.calibrated();
  draft.venue = venue;
  say(
    `Case ${version.id}, version ${version.hash}, ${version.seal.status === 'intact' ? 'checksums match' : 'not sealed'}`,
  );
  say(`Image ${image.name} (${image.id}) for ${image.arch} on ${image.engine}`);
  if (image.emulated) say(`Emulated, so time limits are multiplied by ${track.emulation_factor}`);
  if (calibration.setAside.length > 0) say(`Tests set aside for all teams: ${calibration.setAside.length}`);
  return 'passed';
};
