import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { MIB } from '../../model/index.ts';
import { frame, shellScript, UNPACK_FUNCTION, USE_FILE_TOOLS, type ExecSpec } from '../../sandbox/index.ts';
import { SCRATCH_FOLDERS } from '../environment/builder.ts';
import type { Workbench } from '../workbench.ts';
import listAsBuiltScript from './list-as-built.sh?raw';
import listFunction from './list-files.sh?raw';
import { parseListing, type Listing } from './listing.ts';
import restoreScript from './restore.sh?raw';
import saveCopyScript from './save-copy.sh?raw';

const LIST = shellScript(USE_FILE_TOOLS, listFunction, 'list_files "$@"');
const LIST_AS_BUILT = shellScript(USE_FILE_TOOLS, listFunction, listAsBuiltScript);
const SAVE_COPY = shellScript(USE_FILE_TOOLS, saveCopyScript);
const RESTORE = shellScript(USE_FILE_TOOLS, UNPACK_FUNCTION, listFunction, restoreScript);

const EXEC_SECONDS = 300;
// The judge holds a listing and a copy in memory for each job.
const OUTPUT_BYTES = 128 * MIB;
// About what tar adds to each entry.
const HEADER_BYTES = 2048;

function workFolder({ sandbox, work }: Workbench): string {
  return posix.relative(sandbox.path('/'), work);
}

/** The arguments of `list_files`. */
function writableFolders(bench: Workbench): string[] {
  return [bench.sandbox.path('/'), workFolder(bench), ...SCRATCH_FOLDERS.map((path) => posix.relative('/', path))];
}

type Request = Pick<ExecSpec, 'script' | 'args' | 'stdin'>;

/** Null if the script fails. */
async function outputOf(bench: Workbench, { args = [], ...request }: Request): Promise<Buffer[] | null> {
  const chunks: Buffer[] = [];
  const { exitCode } = await bench.sandbox.exec({
    ...request,
    args: [...args, ...writableFolders(bench)],
    onStdout: (chunk) => void chunks.push(chunk),
    timeoutSeconds: EXEC_SECONDS,
    outputLimitBytes: OUTPUT_BYTES,
  });
  return exitCode === 0 ? chunks : null;
}

async function listingFrom(bench: Workbench, request: Request): Promise<Listing | null> {
  const chunks = await outputOf(bench, request);
  const listing = chunks && parseListing(Buffer.concat(chunks).toString('latin1'), `${workFolder(bench)}/tests`);
  return listing?.entries.has(workFolder(bench)) ? listing : null;
}

/** Null if the files cannot all be read. This is an exec of its own, so no code under test is alive to disturb it. */
export function listFiles(bench: Workbench): Promise<Listing | null> {
  return listingFrom(bench, { script: LIST });
}

export function listAsBuilt(bench: Workbench): Promise<Listing | null> {
  return listingFrom(bench, { script: LIST_AS_BUILT });
}

/**
 * A tar archive of all that is listed, or null if it is too large. The judge keeps it: in the sandbox it would count
 * against the limits, and the code under test could change it.
 */
export async function saveCopy(bench: Workbench, { entries }: Listing): Promise<Buffer[] | null> {
  const bytes = [...entries.values()].reduce((sum, entry) => sum + entry.bytes + HEADER_BYTES, 0);
  return bytes > OUTPUT_BYTES ? null : outputOf(bench, { script: SAVE_COPY });
}

function zeroEnded(items: readonly string[]): Buffer[] {
  return items.map((item) => Buffer.from(`${item}\0`, 'latin1'));
}

/** Removes some paths or replaces everything with a copy, sets the times of folders, and lists the outcome. */
export function restoreFiles(
  bench: Workbench,
  change: { remove: readonly string[] } | { replace: readonly Buffer[] },
  folderTimes: readonly [time: string, path: string][],
): Promise<Listing | null> {
  const [method, first] = 'remove' in change ? ['remove', zeroEnded(change.remove)] : ['replace', change.replace];
  async function* input(): AsyncIterable<Buffer> {
    yield* frame(Readable.from(first));
    yield* frame(Readable.from(zeroEnded(folderTimes.flat())));
  }
  return listingFrom(bench, { script: RESTORE, args: [method], stdin: input() });
}
