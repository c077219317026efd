import { realpathSync } from 'node:fs';
import { InputError, OrganizerFault } from '../model/errors.ts';
import { hashBytes } from '../model/hash.ts';
import type { RunnerKind } from '../model/vocabulary.ts';
import { openRunner } from '../sandbox/runners.ts';
import type { Runner } from '../sandbox/sandbox.ts';
import { isBundledDemo } from './demo.ts';

/** No engine answers and none was named. The console offers the host runner after a confirmation. */
export class NoEngineError extends InputError {}

/**
 * Docker unless another is named. The host runner has no isolation, so it is the fallback only for the bundled
 * competition, and only for its own entries (`trusted`).
 */
export async function chooseRunner(
  folder: string,
  kind: RunnerKind | undefined,
  trusted: boolean = true,
): Promise<Runner> {
  const options = { owner: hashBytes(realpathSync(folder)).slice(0, 16) };
  try {
    return await openRunner(kind ?? 'docker', options);
  } catch (error) {
    if (!(error instanceof OrganizerFault)) throw error;
    if (kind !== undefined) throw new InputError(error.message, '');
    if (trusted && (await isBundledDemo(folder))) return openRunner('host', options);
    throw new NoEngineError(
      error.message,
      'For entries that you trust, `--runner host` judges without isolation, unofficially.',
    );
  }
}
