import { OrganizerFault } from '../../../lib/index.ts';
import type { Engine } from './engine.ts';

export function isSnap({ info }: Engine): boolean {
  return info.DockerRootDir.startsWith('/var/snap/');
}

/** Such as `apparmor`, `seccomp` and `rootless`. */
export function securityFeatures({ info }: Engine): string[] {
  return (info.SecurityOptions ?? []).flatMap((option) => /^name=([\w-]+)/.exec(option)?.[1] ?? []);
}

/** Under the snap's AppArmor profile, no program starts in a container with `no-new-privileges` (snapd bug 1908448). */
export function refuseConfinedSnap(engine: Engine): void {
  if (!isSnap(engine) || !securityFeatures(engine).includes('apparmor')) return;
  const cause = `The engine at ${engine.address} is Docker from the snap, whose AppArmor profile lets no sandbox start.`;
  const cure = 'Replace it with the package: `sudo snap remove docker`, then `sudo apt install docker.io`.';
  throw new OrganizerFault('engine-down', `${cause} ${cure} That also removes its images and volumes.`);
}
