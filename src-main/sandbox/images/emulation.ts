import { OrganizerFault } from '../../lib/index.ts';
import { DEBIAN_ARCHITECTURE, type Architecture } from '../../model/index.ts';

export function emulatorCure(arch: Architecture): string {
  const viaDocker = `docker run --privileged --rm tonistiigi/binfmt --install ${DEBIAN_ARCHITECTURE[arch]}`;
  return `On the engine's machine, install the package qemu-user-static, or run: ${viaDocker}`;
}

export function noEmulator(arch: Architecture): OrganizerFault {
  return new OrganizerFault('no-emulator', `No emulator is registered for ${arch}. ${emulatorCure(arch)}`);
}
