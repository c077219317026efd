import { create } from 'zustand';
import type authoringRoutes from '../../../src-main/api/routes/authoring.ts';
import type partRoutes from '../../../src-main/api/routes/case-parts.ts';
import type caseRoutes from '../../../src-main/api/routes/cases.ts';
import type { Problem } from '../../../src-main/lib/index.ts';
import type { Failure, SuiteName } from '../../../src-main/model/index.ts';
import type { CaseChange, CaseCheck, GeneratedTests } from '../../../src-main/workflows/cases/index.ts';
import { call, client, problemOf } from '../../app/api/client.ts';
import { refetchLive } from '../../app/api/query-client.ts';
import { engineAsker } from '../../app/session/judging.ts';
import { useSession } from '../../app/session/session.ts';
import { toast, toastProblem } from '../../components/dialogs/toast.tsx';
import { plural } from '../../components/text/format.ts';

export const casesApi = client<typeof caseRoutes>('cases');
export const authoringApi = client<typeof authoringRoutes>('authoring');
export const partsApi = client<typeof partRoutes>('case-parts');

const MOST_NAMED = 5;

/** What a change to a case came to. */
export interface Report {
  sentences: string[];
  refused: GeneratedTests['refused'];
}

/** What was last done to a case from this window. It outlives the screen, so that one can look elsewhere meanwhile. */
export interface CaseWork {
  busy: boolean;
  /** It says nothing about any other version of the case. */
  check?: { version: string | null; problems: Failure[]; isSealRefused: boolean };
  report?: Report;
  problem?: Problem;
}

interface WorkRequest {
  /** First makes tests of the inputs that wait. */
  makeTests?: { prefer?: 'given' | 'reference' };
  /** First takes the expected outputs from the reference again. */
  regenerate?: { only?: { suite: SuiteName; name: string } };
  seal?: boolean;
  /** To show along with what comes of the work. */
  notes?: string[];
}

export const useCaseWork = create(() => ({ byCase: new Map<string, CaseWork>() }));

useSession.subscribe((now, before) => {
  if (now.competition?.folder !== before.competition?.folder) useCaseWork.setState({ byCase: new Map() });
});

function update(ids: string[], change: (before: CaseWork | undefined, id: string) => CaseWork): void {
  const byCase = new Map(useCaseWork.getState().byCase);
  for (const id of ids) byCase.set(id, change(byCase.get(id), id));
  useCaseWork.setState({ byCase });
}

export function setReport(id: string, report: Report | undefined): void {
  update([id], (before) => ({ ...before, busy: before?.busy ?? false, report, problem: undefined }));
}

/** What has to be done before a change counts. */
export function nextSteps({ unsealed, frozen }: CaseChange): string[] {
  return [
    ...(unsealed ? ['Seal the case again.'] : []),
    ...(frozen ? ['The frozen version is shown and judged until you amend it in Phases.'] : []),
  ];
}

function named(names: string[]): string {
  return names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ' and more' : '');
}

type Ask = ReturnType<typeof engineAsker>;

async function changeTests(ask: Ask, id: string, { makeTests, regenerate }: WorkRequest): Promise<Report | null> {
  if (makeTests) {
    const made = await ask((runner) => call(authoringApi.tests.$post({ json: { case: id, ...makeTests, runner } })));
    const steps = made.added.length > 0 ? nextSteps(made) : [];
    return { sentences: [`Added ${plural(made.added.length, 'test')}.`, ...steps], refused: made.refused };
  }
  if (!regenerate) return null;
  const made = await ask((runner) => call(partsApi.regenerate.$post({ json: { case: id, ...regenerate, runner } })));
  const agreed = `${plural(made.unchanged, 'expected output')} agreed with the reference already.`;
  const changed = [`Took new outputs for ${named(made.changed)}.`, `The old ones are kept in ${made.oldKeptAt}.`];
  const sentences = made.changed.length === 0 ? [agreed] : [...changed, ...nextSteps(made)];
  return { sentences, refused: made.refused };
}

function toastSeals(checks: CaseCheck[]): void {
  const failed = checks.filter(({ ok }) => !ok).map((check) => check.case);
  const sealed = `Sealed ${plural(checks.length - failed.length, 'case')}.`;
  if (failed.length === 0) return toast(sealed);
  const cure = 'A case is sealed only if it passes its check. Open it to see why it did not.';
  toastProblem({ file: null, line: null, cause: `${sealed} Not sealed: ${named(failed)}.`, cure });
}

/** Never rejects: what went wrong is kept with each case. */
export async function checkCases(ids: string[], request: WorkRequest = {}): Promise<void> {
  const { seal = false, notes = [] } = request;
  const ask = engineAsker();
  update(ids, () => ({ busy: true, report: notes.length === 0 ? undefined : { sentences: notes, refused: [] } }));
  try {
    for (const id of ids) {
      const report = await changeTests(ask, id, request);
      if (report !== null) setReport(id, { ...report, sentences: [...notes, ...report.sentences] });
    }
    const checks = await ask((runner) => call(authoringApi.check.$post({ json: { cases: ids, seal, runner } })));
    const versions = new Map((await call(casesApi.list.$get())).map(({ id, version }) => [id, version]));
    update(ids, (before, id) => {
      const problems = checks.find((check) => check.case === id)?.problems ?? [];
      const isSealRefused = seal && problems.length > 0;
      return { ...before, busy: false, check: { version: versions.get(id) ?? null, problems, isSealRefused } };
    });
    if (seal && ids.length > 1) toastSeals(checks);
  } catch (error) {
    update(ids, (before) => ({ ...before, busy: false, problem: problemOf(error) }));
  }
  refetchLive();
}
