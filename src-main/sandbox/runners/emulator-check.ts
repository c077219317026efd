import { MIB, type Architecture } from '../../model/index.ts';
import { crashingEmulator } from '../images/emulation.ts';
import type { Runner, SandboxSpec } from '../sandbox.ts';
import { smallSpec } from '../small-spec.ts';
import { changedRunner } from './changed-runner.ts';

/** QEMU makes this file up when a program opens it, as `grep` does. QEMU 8.2.2 on Arm then crashes an x86 program. */
export const MEMORY_MAP = '/proc/self/maps';
export const SEGFAULT_STATUS = 139;

async function checkEmulator(runner: Runner, { image, signal }: SandboxSpec): Promise<void> {
  const sandbox = await runner.open({ ...smallSpec(image, signal), cpus: 1 });
  const line = { script: 'true <"$1"', args: [MEMORY_MAP], timeoutSeconds: 60, outputLimitBytes: MIB };
  const { exitCode } = await sandbox.exec(line).finally(() => sandbox.close());
  if (exitCode === SEGFAULT_STATUS) throw crashingEmulator(image.arch);
}

/** Tries each emulator before its first sandbox, since its crashes would otherwise look like failed builds. */
export function checkingEmulators(runner: Runner): Runner {
  const sound = new Set<Architecture>();
  return changedRunner(runner, {
    async open(spec) {
      // The shell of an entry's own image could feign a crash.
      if (spec.image.emulated && !spec.isEntrysImage && !sound.has(spec.image.arch)) {
        await checkEmulator(runner, spec);
        sound.add(spec.image.arch);
      }
      return runner.open(spec);
    },
  });
}
