import { findProgram } from '../../../lib/index.ts';
import type { Architecture } from '../../../model/index.ts';
import { ok, problemOf, warning, type Diagnosis, type Finding } from '../../doctor/diagnosis.ts';
import { LIMITS_CURE } from '../../doctor/proofs.ts';
import { baseImage, debianRecipe } from '../../images/debian.ts';
import { emulatorCure } from '../../images/emulation.ts';
import type { Engine } from '../connection/engine.ts';
import { refuseConfinedSnap } from '../connection/snap.ts';
import { missingLimits } from '../required-limits.ts';
import { engineFacts } from './engine-facts.ts';
import { hasRegisteredEmulator } from './registered-emulator.ts';
import { trySandboxes } from './try-sandboxes.ts';

const REGISTRY_MS = 8000;

function claimedEmulator(engine: Engine, arch: Architecture): Finding {
  const isRegistered = hasRegisteredEmulator(engine, arch);
  if (isRegistered === false)
    return warning(`No emulator is registered for containers, so ${arch} cases cannot be judged.`, emulatorCure(arch));
  if (isRegistered) return { ...ok('An emulator is registered.'), tried: false };
  return { status: 'warning', detail: 'Only a sandbox can show whether there is one.', cure: null, tried: false };
}

function claimedLimits(engine: Engine): Finding {
  const { SwapLimit, CgroupVersion } = engine.info;
  const missing = missingLimits(engine);
  if (missing.length > 0)
    return { status: 'problem', detail: `The engine cannot limit ${missing.join(', ')}.`, cure: LIMITS_CURE };
  if (!SwapLimit) return warning('The engine cannot limit swap.', LIMITS_CURE);
  const detail = `The engine says that it limits memory, swap, CPU and processes, by cgroup v${CgroupVersion}.`;
  return { ...ok(detail), tried: false };
}

/** A sandbox that works does not lift what the engine says it cannot do. */
function limits(claimed: Finding, seen: Finding | undefined): Finding {
  if (seen === undefined || claimed.status === 'problem') return claimed;
  return seen.status === 'ok' ? { ...claimed, tried: true, detail: `${seen.detail} ${claimed.detail}` } : seen;
}

async function imageBuilding(engine: Engine): Promise<Finding> {
  if (findProgram('mmdebstrap') !== null)
    return ok('mmdebstrap is installed, and makes images from packages where no registry answers.');
  const base = baseImage(debianRecipe([], engine.arch));
  const lookUp = engine.docker.getImage(base).distribution({ abortSignal: AbortSignal.timeout(REGISTRY_MS) });
  if ((await lookUp.catch(() => null)) !== null) return ok(`The registry has ${base}, on which images are built.`);
  const cure = 'Let the engine reach a registry, or install mmdebstrap.';
  return warning(`The engine cannot fetch ${base}, so it cannot make new images from packages.`, cure);
}

export async function diagnoseEngine(
  engine: Engine,
  architectures: readonly Architecture[],
  startsNothing: boolean,
): Promise<Diagnosis[]> {
  const { ServerVersion, NCPU, MemTotal } = engine.info;
  const size = `${engine.arch}, ${NCPU} CPUs, ${(MemTotal / 2 ** 30).toFixed(1)} GiB`;
  const ofEngine = { id: 'engine', title: 'Docker engine' };
  const facts = await engineFacts(engine);
  try {
    refuseConfinedSnap(engine);
  } catch (error) {
    return [{ ...ofEngine, ...problemOf(error), facts }];
  }
  const foreign = architectures.filter((arch) => arch !== engine.arch);
  const seen = startsNothing ? null : await trySandboxes(engine, foreign);
  const emulators = foreign.map((arch, at) => {
    const [claimed, tried] = [claimedEmulator(engine, arch), seen?.emulators[at]];
    const isKnownMissing = claimed.tried === undefined && !tried?.tried;
    return {
      id: `emulator-${arch}`,
      title: `Emulation of ${arch}`,
      ...(isKnownMissing ? claimed : (tried ?? claimed)),
    };
  });
  return [
    { ...ofEngine, ...ok(`Version ${ServerVersion} at ${engine.address}: ${size}.`), facts },
    ...emulators,
    { id: 'limits', title: 'Limits', ...limits(claimedLimits(engine), seen?.limits) },
    { id: 'images', title: 'Image building', ...(await imageBuilding(engine)) },
  ];
}
