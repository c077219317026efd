export { frame, packTree, underFolder } from './archive.ts';
export { CpuWatch, mostOvertimeSeconds } from './cpu/cpu-watch.ts';
export { ownEngines } from './docker/docker-engines.ts';
export { pruneEngines, type PrunedImage } from './docker/images/prune-images.ts';
export { pushImage } from './docker/images/push-image.ts';
export type { Diagnosis } from './doctor/diagnosis.ts';
export { debianRecipe, probeImageSource } from './images/debian.ts';
export { imageName } from './images/image-names.ts';
export { NATIVE_FOLDERS, USE_FILE_TOOLS } from './images/native/set-up.ts';
export { ImageSupplyFault, saysNoSuchImage } from './images/pull-failure.ts';
export { keptSourceOf, type KeptSource } from './kept-source/kept-source.ts';
export { unpackKept } from './kept-source/unpack-kept.ts';
export { changedRunner } from './runners/changed-runner.ts';
export { diagnose } from './runners/doctor.ts';
export {
  checkEngineSettings,
  engineSettings,
  engineSettingsSchema,
  saveEngineSettings,
  type DockerChoice,
  type EngineSettings,
  type KubernetesSettings,
} from './runners/engine-settings.ts';
export { openRunner } from './runners/runners.ts';
export type {
  EngineSlots,
  ExecResult,
  ExecSpec,
  Image,
  ImageRequest,
  Measurement,
  Resources,
  Runner,
  Sandbox,
  SandboxFolder,
  SandboxSpec,
} from './sandbox.ts';
export { shellScript, UNPACK_FUNCTION, UNPACK_SCRIPT } from './shell-script.ts';
export { smallSpec } from './small-spec.ts';
export { UNMEASURED } from './supervision/cgroup.ts';
export { KilledUnexplained } from './supervision/container.ts';
