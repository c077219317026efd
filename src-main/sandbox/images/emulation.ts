import { OrganizerFault } from '../../lib/index.ts';
import { DEBIAN_ARCHITECTURE, type Architecture } from '../../model/index.ts';

const installCommand = (arch: Architecture): string =>
  `docker run --privileged --rm tonistiigi/binfmt --install ${DEBIAN_ARCHITECTURE[arch]}`;

export function emulatorCure(arch: Architecture): string {
  const unless = arch === 'x86_64' ? " (not Ubuntu 24.04's, which crashes x86 programs)" : '';
  return `On the engine's machine, install the package qemu-user-static${unless}, or run: ${installCommand(arch)}`;
}

export function noEmulator(arch: Architecture): OrganizerFault {
  return new OrganizerFault('no-emulator', `No emulator is registered for ${arch}. ${emulatorCure(arch)}`);
}

export function crashingEmulator(arch: Architecture): OrganizerFault {
  const cause = `The emulator for ${arch} crashes on ordinary programs, as Ubuntu 24.04's QEMU 8.2.2 does on Arm.`;
  const cure = `On the engine's machine, remove the package qemu-user-static, then run: ${installCommand(arch)}`;
  return new OrganizerFault('emulator-crash', `${cause} ${cure}`);
}
