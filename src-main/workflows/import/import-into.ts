import { isFrozen, type Competition, type Job } from '../../competition/index.ts';
import { withFreezeLock } from '../../store/index.ts';
import { runImport, type ImportReport, type ImportRequest } from './run-import.ts';

const lastLines = new WeakMap<Job, string>();

export function writesEntries({ kind, dryRun }: Pick<ImportRequest, 'kind' | 'dryRun'>): boolean {
  return !dryRun && (kind === 'patches' || kind === 'predictions');
}

/** Such an import may take hours, and has containers to clean up when it is stopped. */
export function mayRunSetUps({ dryRun, repos, network }: Pick<ImportRequest, 'dryRun' | 'repos' | 'network'>): boolean {
  return !dryRun && (repos !== undefined || network === true);
}

/** What the running set-up is doing, if there is one. */
export function importProgress({ jobs }: Competition): string | null {
  const [job] = jobs.list('import');
  return (job && lastLines.get(job)) ?? null;
}

/** Imports into an open competition. Entries are written wholly before a freeze, or are refused. */
export function importInto(
  { folder, store, jobs }: Competition,
  request: Omit<ImportRequest, 'folder' | 'frozen'>,
): Promise<ImportReport> {
  const work = (controls: Partial<ImportRequest> = {}): Promise<ImportReport> =>
    runImport({ ...request, ...controls, folder, frozen: isFrozen(store) });
  if (writesEntries(request)) return withFreezeLock(store.folder, 'intake', {}, () => work());
  if (!mayRunSetUps(request)) return work();
  return jobs.start({ kind: 'import' }, (job) =>
    work({
      signal: AbortSignal.any([job.signal, request.signal ?? job.signal]),
      onProgress: (line) => {
        lastLines.set(job, line);
        request.onProgress?.(line);
      },
    }),
  );
}
