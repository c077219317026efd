import { create } from 'zustand';
import type authoringRoutes from '../../../src-main/api/routes/authoring.ts';
import type caseRoutes from '../../../src-main/api/routes/cases.ts';
import type { Problem } from '../../../src-main/lib/index.ts';
import type { Failure, SuiteName } from '../../../src-main/model/index.ts';
import type { GeneratedTests } from '../../../src-main/workflows/cases/index.ts';
import { call, client, problemOf } from '../../app/api/client.ts';
import { refetchLive } from '../../app/api/query-client.ts';
import { engineAsker } from '../../app/session/judging.ts';
import { useSession } from '../../app/session/session.ts';

export const casesApi = client<typeof caseRoutes>('cases');
export const authoringApi = client<typeof authoringRoutes>('authoring');

/** What was last done to a case from this window. It outlives the screen, so that one can look elsewhere meanwhile. */
export interface CaseWork {
  busy: boolean;
  /** It says nothing about any other version of the case. */
  check?: { version: string | null; problems: Failure[] };
  tests?: GeneratedTests;
  problem?: Problem;
}

interface WorkRequest {
  /** Dropped inputs to make into tests first, by the id of their place. */
  inputs?: { suite: SuiteName; place: string }[];
  seal?: boolean;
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

export function forgetTests(id: string): void {
  update([id], (before) => ({ busy: false, ...before, tests: undefined }));
}

/** Never rejects: what went wrong is kept with each case. */
export async function checkCases(ids: string[], { inputs = [], seal = false }: WorkRequest = {}): Promise<void> {
  const ask = engineAsker();
  update(ids, () => ({ busy: true }));
  try {
    for (const id of ids) {
      for (const { suite, place } of inputs) {
        const json = { case: id, suite, inputs: place };
        const made = await ask((runner) => call(authoringApi.tests.$post({ json: { ...json, runner } })));
        update([id], (before) => {
          const { added = [], refused = [] } = before?.tests ?? {};
          return {
            busy: true,
            tests: { ...made, added: [...added, ...made.added], refused: [...refused, ...made.refused] },
          };
        });
      }
    }
    const checks = await ask((runner) => call(authoringApi.check.$post({ json: { cases: ids, seal, runner } })));
    const versions = new Map((await call(casesApi.list.$get())).map(({ id, version }) => [id, version]));
    update(ids, (before, id) => {
      const problems = checks.find((check) => check.case === id)?.problems ?? [];
      return { ...before, busy: false, check: { version: versions.get(id) ?? null, problems } };
    });
  } catch (error) {
    update(ids, (before) => ({ ...before, busy: false, problem: problemOf(error) }));
  }
  refetchLive();
}
