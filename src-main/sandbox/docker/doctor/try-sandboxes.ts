import { messageOf, OrganizerFault, settleAll } from '../../../lib/index.ts';
import type { Architecture } from '../../../model/index.ts';
import { problemOf, warning, type Finding } from '../../doctor/diagnosis.ts';
import { proveEmulator, proveLimits } from '../../doctor/proofs.ts';
import type { Engine } from '../connection/engine.ts';
import { DockerRunner } from '../docker-runner.ts';
import { findProbeImage, heldImage, type ProbeImage } from './probe-image.ts';

const OWNER = 'doctor';

export interface SandboxFindings {
  limits: Finding;
  /** In the order of the architectures that were asked for. */
  emulators: Finding[];
}

function untried(error: unknown): Finding {
  const detail = `Not tried, since there is no image to start a sandbox from. ${messageOf(error)}`;
  return { ...warning(detail, 'Let the engine reach a registry, or check a case first.'), tried: false };
}

function notStarted({ isImprovised }: ProbeImage, error: unknown): Finding {
  if (isImprovised && error instanceof OrganizerFault && error.reason === 'image-unavailable') return untried(error);
  return { ...problemOf(error), tried: true };
}

export async function trySandboxes(engine: Engine, foreign: readonly Architecture[]): Promise<SandboxFindings> {
  let probe: ProbeImage;
  try {
    probe = await findProbeImage(engine, OWNER);
  } catch (error) {
    return { limits: untried(error), emulators: foreign.map(() => untried(error)) };
  }
  const runner = new DockerRunner(engine, OWNER);
  const emulator = async (arch: Architecture): Promise<Finding> => {
    // A foreign image proves more, since the engine must also start it.
    const image = (await heldImage(engine, arch)) ?? probe.image;
    const finding = await proveEmulator(runner, image, arch).catch((error: unknown) => notStarted(probe, error));
    // The other architectures' cases can be judged all the same.
    return finding.status === 'problem' ? { ...finding, status: 'warning' } : finding;
  };
  try {
    await runner.sweep();
    const limits = await proveLimits(runner, probe.image).catch((error: unknown) => notStarted(probe, error));
    return { limits, emulators: await settleAll(foreign.map(emulator)) };
  } finally {
    await runner.close();
    await probe.remove();
  }
}
