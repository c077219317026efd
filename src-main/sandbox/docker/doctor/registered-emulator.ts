import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Architecture } from '../../../model/index.ts';
import type { Engine } from '../connection/engine.ts';

const BINFMT_FOLDER = '/proc/sys/fs/binfmt_misc';
/** ELF's type and machine fields for a program, as the kernel shows a handler's magic. */
const ELF_MACHINE = { x86_64: '02003e00', aarch64: '0200b700', riscv64: '0200f300' };

/** Whether the engine's kernel has an emulator that containers can use. Null if that kernel cannot be seen from here. */
export function hasRegisteredEmulator(engine: Engine, arch: Architecture): boolean | null {
  if (!engine.isOnThisKernel || !existsSync(join(BINFMT_FOLDER, 'status'))) return null;
  const magic = new RegExp(`^magic 7f454c46.*${ELF_MACHINE[arch]}$`, 'm');
  const handlers = readdirSync(BINFMT_FOLDER)
    .filter((name) => name !== 'register')
    .map((name) => readFileSync(join(BINFMT_FOLDER, name), 'utf8'));
  // Without the F flag the kernel looks for the emulator inside the container.
  return handlers.some((text) => text.startsWith('enabled') && magic.test(text) && /^flags: .*F/m.test(text));
}
