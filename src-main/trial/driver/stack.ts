import { FALLBACK_STACK_MB } from '../../model/index.ts';
import type { PreparedCase } from '../context.ts';

/**
 * Arguments 10 and 11 of driver.sh, and its environment. A program may raise the default stack for itself, as on any
 * machine, but not a `stack_mb` that an organizer has set.
 */
export function stackSetting({ limits, image }: PreparedCase): { args: string[]; env: Record<string, string> } {
  const stackMb = limits.stack_mb ?? FALLBACK_STACK_MB;
  return {
    args: [String(stackMb * 1024), limits.stack_mb === undefined ? 'no' : 'yes'],
    // QEMU ignores a program's request to change its stack limit, and reads this variable instead.
    env: image.emulated ? { QEMU_STACK_SIZE: `${stackMb}M` } : {},
  };
}
