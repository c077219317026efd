import { OrganizerFault, type Hash } from '../../lib/index.ts';
import type { Context, PreparedCase } from '../context.ts';
import { callCaseScript } from './case-script.ts';

const SHELL_CANNOT_RUN = [126, 127];

/** For each input, why the case's validator refuses it, or null. */
export async function findRefusals(
  context: Context,
  prepared: PreparedCase,
  inputs: readonly Hash[],
): Promise<(string | null)[]> {
  const { id, settings } = prepared.version;
  if (settings.validator === undefined || inputs.length === 0) return inputs.map(() => null);
  const runs = await callCaseScript(
    context,
    prepared,
    settings.validator,
    inputs.map((stdin) => ({ files: [], stdin })),
  );
  return runs.map(({ exitCode, limit, stdout, stderr }) => {
    if (exitCode === 0) return null;
    const said = limit?.message ?? Buffer.concat([stdout, stderr]).toString('utf8', 0, 300).trim().split('\n')[0];
    if (SHELL_CANNOT_RUN.includes(exitCode ?? 0)) {
      throw new OrganizerFault('broken-case', `The validator of ${id} cannot be run in the case's image: ${said}`);
    }
    return `The case's validator refuses the input${said ? `: ${said.replace(/\.$/, '')}` : ''}.`;
  });
}
