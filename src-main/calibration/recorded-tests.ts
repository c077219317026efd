import { countTestsReached } from '../audit/index.ts';
import { streamSuppliedLog } from '../formats/log/index.ts';
import { codeOf } from '../lib/index.ts';
import { MIB, type CaseVersion, type TestCounts } from '../model/index.ts';
import type { Context } from '../trial/index.ts';

// Real logs reach gigabytes, and the tests come last.
const TAIL_BYTES = 16 * MIB;

/** The tests that the case's failure.log got to. Undefined where nothing needs them, or the log is damaged. */
export async function readRecordedTests(
  { store, signal }: Context,
  { failureLog, reference }: CaseVersion,
): Promise<TestCounts | undefined> {
  if (failureLog === null || reference !== null) return undefined;
  const tail: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of streamSuppliedLog(store.blobs.path(failureLog.blob))) {
      signal.throwIfAborted();
      tail.push(chunk);
      for (bytes += chunk.length; bytes > TAIL_BYTES;) bytes -= tail.shift()?.length ?? 0;
    }
  } catch (error) {
    if (codeOf(error)?.startsWith('Z_')) return undefined;
    throw error;
  }
  return countTestsReached(Buffer.concat(tail).toString('utf8'));
}
