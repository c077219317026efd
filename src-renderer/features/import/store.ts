import { create } from 'zustand';
import type { Place } from '../../../src-main/api/index.ts';
import type routes from '../../../src-main/api/routes/import.ts';
import type { Problem } from '../../../src-main/lib/index.ts';
import type { ImportKind, ImportOptions, ImportReport } from '../../../src-main/workflows/import/index.ts';
import { call, client, problemOf } from '../../app/api/client.ts';
import { useSession } from '../../app/session/session.ts';
import type { TextOption } from './kinds.ts';

export const api = client<typeof routes>('import');

export interface ShownImport extends ImportReport {
  dryRun: boolean;
  summary: string;
  skippedByReason: ImportReport['skipped'];
}

interface ImportState {
  kind: ImportKind;
  /** The tags are kept as they were typed. */
  options: Pick<ImportOptions, Exclude<TextOption, 'tags'>> & { tags?: string };
  /** `isNeeded` once a plan has shown tasks that clone their source. */
  cloning: { isNeeded: boolean; repos: Place | null; network: boolean };
  place: Place | null;
  /** Always of the present kind, options and place: what is shown is what Import will do. */
  report: ShownImport | null;
  problem: Problem | null;
  working: 'planning' | 'importing' | null;
}

const BLANK = {
  options: {},
  cloning: { isNeeded: false, repos: null, network: false },
  place: null,
  report: null,
  problem: null,
  working: null,
};

/** Outlives the screen, so that a long import can be left and come back to. */
export const useImport = create<ImportState>(() => ({ kind: 'apr-comp', ...BLANK }));

useSession.subscribe((now, before) => {
  if (now.competition?.folder !== before.competition?.folder) useImport.setState(BLANK);
});

export function chooseKind(kind: ImportKind): void {
  useImport.setState({ kind, ...BLANK });
}

export function setOption(name: TextOption, value: string): void {
  useImport.setState(({ options }) => ({
    options: { ...options, [name]: value.trim() === '' ? undefined : value },
    report: null,
    problem: null,
  }));
}

export async function sendImport(dryRun: boolean): Promise<void> {
  const { kind, options, cloning, place } = useImport.getState();
  if (place === null) return;
  useImport.setState({ working: dryRun ? 'planning' : 'importing', report: null, problem: null });
  const tags = options.tags?.split(',').filter((tag) => tag.trim() !== '');
  const sources = { place: place.id, repos: cloning.repos?.id, network: cloning.network || undefined };
  const outcome = await call(api.run.$post({ json: { ...options, ...sources, tags, kind, dryRun } })).then(
    (report) => ({ report, cloning: { ...cloning, isNeeded: report.clones !== undefined } }),
    (error: unknown) => ({ problem: problemOf(error) }),
  );
  if (useImport.getState().place === place) useImport.setState({ ...outcome, working: null });
}

/** A disabled form still takes drops, and a new plan would hide the import and its outcome. */
function refuseWhileImporting(): void {
  if (useImport.getState().working === 'importing') {
    throw new Error('An import is under way. Drop this again when it has ended.');
  }
}

export function setCloning(change: Partial<ImportState['cloning']>): Promise<void> {
  refuseWhileImporting();
  useImport.setState(({ cloning }) => ({ cloning: { ...cloning, ...change } }));
  return sendImport(true);
}

export function choosePlace(place: Place): Promise<void> {
  refuseWhileImporting();
  // The organizer allows the network for one benchmark at a time.
  useImport.setState(({ cloning }) => ({ place, cloning: { ...cloning, network: false } }));
  return sendImport(true);
}
