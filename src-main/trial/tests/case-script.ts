import { OrganizerFault, shellQuote, type Hash } from '../../lib/index.ts';
import { loadTree, MIB, type Blobs, type Failure, type Tree } from '../../model/index.ts';
import { unpackTree } from '../build/build-tree.ts';
import type { Context, PreparedCase } from '../context.ts';
import { driveSteps, inputStep, NO_FIXTURES } from '../driver/drive-steps.ts';
import type { StepRun } from '../driver/step.ts';
import { weighFailedStep } from '../retry/starved-failures.ts';
import { findBrokenLimit, withWorkbench, type Workbench } from '../workbench.ts';
import { findCrash } from './script-crash.ts';

// The calls' files lie in the sandbox's memory, and must leave the script most of it.
const SHARE_FOR_FILES = 1 / 8;
const KEPT_BYTES = 64 * 1024;
const QUOTED_CHARACTERS = 300;

/** One call of a case's own script: the files that it gets as arguments, and its standard input. */
export interface ScriptCall {
  files: Hash[];
  stdin: Hash;
}

/** A script that `failed` has refused nothing. `cause` is a sentence about "It", and `output` is what it printed. */
export type ScriptAnswer =
  { said: 'yes' } | { said: 'no'; output: Buffer } | { said: 'failed'; cause: string; output: Buffer };

/** A checker or a validator gave no answer. The message quotes the end of what it printed, so it is for organizers. */
export class ScriptFault extends OrganizerFault {
  constructor(blobs: Blobs, { message, output }: Failure) {
    const printed = output === undefined ? '' : blobs.read(output).toString('utf8').trim().slice(-QUOTED_CHARACTERS);
    super('broken-case', printed === '' ? message : `${message} It printed: ${printed.replace(/\s+/g, ' ')}`);
  }
}

const SAID_NO = { reason: 'refused' as const, message: "The case's checker or validator did not say yes." };
const UNDER_LOAD = 'It said no while other programs took much of its time.';

function answerOf(bench: Workbench, run: StepRun): ScriptAnswer {
  const crash = findCrash(run);
  if (crash === null && run.exitCode === 0) return { said: 'yes' };
  const { underLoad } = weighFailedStep(bench, run, SAID_NO);
  const cause = crash ?? (underLoad ? UNDER_LOAD : null);
  const output = Buffer.concat([run.stdout.subarray(0, KEPT_BYTES), run.stderr.subarray(-KEPT_BYTES)]);
  return cause === null ? { said: 'no', output } : { said: 'failed', cause, output };
}

function failed(cause: string): ScriptAnswer {
  return { said: 'failed', cause, output: Buffer.alloc(0) };
}

function splitByBytes(
  calls: readonly ScriptCall[],
  bytesOf: (blob: Hash) => number,
  mostBytes: number,
): ScriptCall[][] {
  const groups: ScriptCall[][] = [];
  let groupBytes = Infinity;
  for (const call of calls) {
    const bytes = call.files.reduce((sum, blob) => sum + bytesOf(blob), 0);
    if (groupBytes + bytes > mostBytes) {
      groups.push([]);
      groupBytes = 0;
    }
    groups.at(-1)?.push(call);
    groupBytes += bytes;
  }
  return groups;
}

/**
 * Calls one of the case's own scripts, such as its checker, in sandboxes that no entry's code has touched: expected
 * outputs may go in there. Returns the answers in the order of the calls.
 */
export async function callCaseScript(
  context: Context,
  prepared: PreparedCase,
  script: string,
  calls: readonly ScriptCall[],
): Promise<ScriptAnswer[]> {
  const { blobs } = context.store;
  const used = new Set(calls.flatMap(({ files, stdin }) => [...files, stdin]));
  const sizes = new Map([...used].map((blob) => [blob, blobs.read(blob).length]));
  const bytesOf = (blob: Hash): number => sizes.get(blob) ?? 0;
  const extras = loadTree(blobs, prepared.version.extras).map((entry) => ({ ...entry, executable: true }));
  const program = shellQuote(`./${script}`);

  const callTogether = async (bench: Workbench, group: readonly ScriptCall[]): Promise<ScriptAnswer[]> => {
    const data: Tree = [...new Set(group.flatMap(({ files }) => files))].map((blob) => ({
      kind: 'file',
      path: `.data/${blob}`,
      blob,
      bytes: bytesOf(blob),
      executable: false,
      timeRank: 0,
    }));
    if ((await unpackTree(bench, [...extras, ...data])) !== null)
      return group.map(() => failed("Its files do not fit in the case's sandbox."));
    const steps = group.map(({ files, stdin }, at) => ({
      ...inputStep(bench, String(at), { blob: stdin, bytes: bytesOf(stdin) }),
      command: [program, ...files.map((blob) => `.data/${blob}`)].join(' '),
    }));
    const answers = group.map(() => failed('It was not called.'));
    for await (const run of driveSteps(bench, steps, NO_FIXTURES)) {
      answers[Number(run.step.name)] = answerOf(bench, run);
    }
    // A script also says no when the kernel has killed a program that it called.
    const limit = answers.some(({ said }) => said === 'no') ? await findBrokenLimit(bench, 'It') : null;
    return answers.map((answer) =>
      limit !== null && answer.said === 'no' ? { ...answer, said: 'failed', cause: limit.message } : answer,
    );
  };

  const { memory_mb, disk_mb } = prepared.limits;
  const answers: ScriptAnswer[] = [];
  for (const group of splitByBytes(calls, bytesOf, Math.min(memory_mb, disk_mb) * MIB * SHARE_FOR_FILES)) {
    const call = (bench: Workbench): Promise<ScriptAnswer[]> => callTogether(bench, group);
    answers.push(...(await withWorkbench(context, prepared, group.length, call, { needsSource: false })));
  }
  return answers;
}
