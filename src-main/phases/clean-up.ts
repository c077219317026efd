import type { Court } from '../court/court.ts';
import { collectGarbage, type Collected } from '../store/collect-garbage.ts';
import { takeJudgeLock } from '../store/judge-lock.ts';

/** Frees what `reproducibility.keep_days` no longer keeps. */
export async function cleanUp(court: Court, { dryRun }: { dryRun: boolean }): Promise<Collected> {
  const release = takeJudgeLock(court.store.folder);
  try {
    const { rules } = await court.refresh();
    return collectGarbage(court.store, (await court.reading()).folder, {
      keepDays: rules.reproducibility.keep_days,
      dryRun,
    });
  } finally {
    release();
  }
}
