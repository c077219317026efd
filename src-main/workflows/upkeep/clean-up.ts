import type { Competition } from '../../competition/index.ts';
import { collectGarbage, takeJudgeLock, type Collected } from '../../store/index.ts';

/** Frees what `reproducibility.keep_days` no longer keeps. */
export async function cleanUp(competition: Competition, { dryRun }: { dryRun: boolean }): Promise<Collected> {
  const release = takeJudgeLock(competition.store.folder);
  try {
    const { rules } = await competition.refresh();
    return collectGarbage(competition.store, (await competition.reading()).folder, {
      keepDays: rules.reproducibility.keep_days,
      dryRun,
    });
  } finally {
    release();
  }
}
