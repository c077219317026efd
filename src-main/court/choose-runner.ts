import { realpathSync } from 'node:fs';
import { InputError, OrganizerFault } from '../model/errors.ts';
import { hashBytes } from '../model/hash.ts';
import { engineSettings } from '../sandbox/engine-settings.ts';
import { openRunner } from '../sandbox/runners.ts';
import type { Runner } from '../sandbox/sandbox.ts';
import { isBundledDemo } from './demo.ts';
import type { EngineOptions } from './with-session.ts';

/** No engine answers and none was named. The console offers the host runner after a confirmation. */
export class NoEngineError extends InputError {}

/**
 * Docker unless another is named, here or in the user's settings. The host runner has no isolation, so it is the
 * fallback only for the bundled competition, and only for its own entries.
 */
export async function chooseRunner(
  folder: string,
  { runner, bringsCode, allowUnenforcedNetwork, signal }: EngineOptions,
  cpusPerSlot: number,
): Promise<Runner> {
  const options = { owner: hashBytes(realpathSync(folder)).slice(0, 16), cpusPerSlot, allowUnenforcedNetwork, signal };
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
