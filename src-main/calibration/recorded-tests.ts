import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { countTestsReached } from '../audit/index.ts';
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
  const keepTail = async (chunks: AsyncIterable<Buffer>): Promise<void> => {
    let bytes = 0;
    for await (const chunk of chunks) {
      tail.push(chunk);
      for (bytes += chunk.length; bytes > TAIL_BYTES;) bytes -= tail.shift()?.length ?? 0;
    }
  };
  const stored = store.blobs.stream(failureLog.blob);
  try {
    await (failureLog.gzipped ? pipeline(stored, createGunzip(), keepTail, { signal }) : keepTail(stored));
  } catch (error) {
    if (codeOf(error)?.startsWith('Z_')) return undefined;
    throw error;
  }
  return countTestsReached(Buffer.concat(tail).toString('utf8'));
}
