import type routes from '../../../src-main/api/routes/rebuttal.ts';
import type { CaseFault } from '../../../src-main/workflows/rebuttal/index.ts';
import { groupBy } from '../../../src-main/lib/browser.ts';
import { call, client } from '../../app/api/client.ts';
import { navigate, setParams } from '../../app/navigation/router.ts';
import { engineAsker } from '../../app/session/judging.ts';
import { toast, toastProblem } from '../../components/dialogs/toast.tsx';
import { plural } from '../../components/text/format.ts';

export const api = client<typeof routes>('rebuttal');

function showFaults(faults: readonly CaseFault[]): void {
  for (const fault of faults)
    toastProblem({ file: null, line: null, cause: `Organizer fault on ${fault.case}.`, cure: fault.message });
}

export async function checkTests(): Promise<void> {
  const { faults } = await engineAsker()((runner) => call(api.check.$post({ json: { runner } })));
  showFaults(faults);
}

export async function suggestTests(request: {
  seed: number;
  seconds: number;
  cases?: string[];
  wide: boolean;
}): Promise<void> {
  const { ids, inputsTried, faults, notes } = await engineAsker()((runner) =>
    call(api.suggest.$post({ json: { ...request, runner } })),
  );
  showFaults(faults);
  for (const [message, same] of groupBy(notes, (note) => note.message))
    toastProblem({
      file: null,
      line: null,
      cause: `The search on ${same.length > 1 ? plural(same.length, 'case') : same[0]?.case} was limited.`,
      cure: message,
    });
  toast(
    `Tried ${plural(inputsTried, 'input')} and proposed ${plural(ids.length, 'test')}.`,
    ids[0] === undefined ? undefined : { title: 'Show', run: () => navigate('rebuttal', { test: ids[0] }) },
  );
}

export function selectTest(id: string): void {
  setParams({ test: id, patch: null });
}
