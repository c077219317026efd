import type { Hash } from '../../lib/index.ts';
import type { Context, PreparedCase } from '../context.ts';
import { callCaseScript, ScriptFault } from './case-script.ts';

const QUOTED_BYTES = 300;

/** For each input: null if the case's validator takes it, why it refuses it, or the fault if it gave no answer. */
export async function validateInputs(
  context: Context,
  prepared: PreparedCase,
  inputs: readonly Hash[],
): Promise<(string | ScriptFault | null)[]> {
  const { blobs } = context.store;
  const { id, settings } = prepared.version;
  if (settings.validator === undefined) return inputs.map(() => null);
  const calls = inputs.map((stdin) => ({ files: [], stdin }));
  return (await callCaseScript(context, prepared, settings.validator, calls)).map((answer) => {
    if (answer.said === 'yes') return null;
    if (answer.said === 'failed') {
      const message = `The validator of ${id} gave no answer. ${answer.cause}`;
      return new ScriptFault(blobs, { reason: 'validator-failed', message, output: blobs.put(answer.output) });
    }
    const said = answer.output.toString('utf8', 0, QUOTED_BYTES).trim().split('\n')[0];
    return `The case's validator refuses the input${said ? `: ${said.replace(/\.$/, '')}` : ''}.`;
  });
}

/** For each input, why the case's validator refuses it, or null. Throws a `ScriptFault` if it gave no answer. */
export async function findRefusals(
  context: Context,
  prepared: PreparedCase,
  inputs: readonly Hash[],
): Promise<(string | null)[]> {
  return (await validateInputs(context, prepared, inputs)).map((answer) => {
    if (answer instanceof ScriptFault) throw answer;
    return answer;
  });
}
