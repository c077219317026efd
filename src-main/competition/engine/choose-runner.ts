import { realpathSync } from 'node:fs';
import { hashBytes, InputError, OrganizerFault } from '../../lib/index.ts';
import { engineSettings, openRunner, type Runner } from '../../sandbox/index.ts';
import { isBundledDemo } from './bundled-demo.ts';
import type { EngineOptions } from './engine-options.ts';

/** No engine answers and none was named. The console offers the host runner after a confirmation. */
export class NoEngineError extends InputError {}

/** Stands for the competition on an engine, as in the labels of its sandboxes. */
export function ownerOf(folder: string): string {
  return hashBytes(realpathSync(folder)).slice(0, 16);
}

/**
 * Docker unless another is named, here or in the user's settings. The host runner has no isolation, so it is the
 * fallback only for the bundled competition, and only for its own entries.
 */
export async function chooseRunner(
  folder: string,
  { runner, bringsCode, allowUnenforcedNetwork, signal }: EngineOptions,
  cpusPerSlot: number,
): Promise<Runner> {
  const options = { owner: ownerOf(folder), cpusPerSlot, allowUnenforcedNetwork, signal };
  const kind = runner ?? engineSettings.read().runner;
  try {
    return await openRunner(kind, options);
  } catch (error) {
    if (!(error instanceof OrganizerFault)) throw error;
    if (runner !== undefined || kind !== 'docker') throw new InputError(error.message, '');
    if (!bringsCode && (await isBundledDemo(folder))) return openRunner('host', options);
    throw new NoEngineError(
      error.message,
      'For entries that you trust, `--runner host` judges without isolation, unofficially.',
    );
  }
}
