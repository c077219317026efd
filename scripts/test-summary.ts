import { groupBy, uniq } from 'es-toolkit';
import { z } from 'zod';

export interface Counts {
  passed: number;
  failed: number;
  skipped: number;
}

export const vitestCounts = z
  .object({ numTotalTests: z.number(), numPassedTests: z.number(), numFailedTests: z.number() })
  .transform(({ numTotalTests: total, numPassedTests: passed, numFailedTests: failed }): Counts => {
    return { passed, failed, skipped: total - passed - failed };
  });

export const playwrightCounts = z
  .object({ stats: z.object({ expected: z.number(), unexpected: z.number(), skipped: z.number() }) })
  .transform(({ stats }): Counts => ({ passed: stats.expected, failed: stats.unexpected, skipped: stats.skipped }));

/** A line that `skips` in test/support/engines/rig.ts wrote. */
export const skipSchema = z.object({ group: z.string(), reason: z.string() });

export interface Part {
  title: string;
  succeeded: boolean;
  /** Null if the runner ended without a report. */
  counts: Counts | null;
}

const GROUPS_NAMED = 3;

function describePart({ title, succeeded, counts }: Part): string {
  if (counts === null) return `${title}: FAILED, with no report`;
  const figures = `${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`;
  return `${title}: ${succeeded ? '' : 'FAILED. '}${figures}`;
}

export function summarize(parts: readonly Part[], skips: readonly z.infer<typeof skipSchema>[]): string {
  const reasons = Object.entries(groupBy(skips, ({ reason }) => reason)).map(([reason, skipped]) => {
    const groups = uniq(skipped.map(({ group }) => group)).sort();
    const more = groups.length > GROUPS_NAMED ? `; and ${groups.length - GROUPS_NAMED} more` : '';
    return `Skipped because ${reason}:\n  ${groups.slice(0, GROUPS_NAMED).join('; ')}${more}`;
  });
  return [...parts.map(describePart), ...reasons].join('\n');
}
