import type { PatchVerdict, Verdict } from '../../model/index.ts';

export function describePatch({ label, failure }: PatchVerdict): string {
  return label ?? failure?.reason ?? 'passes the public tests';
}

/** The outcome in a few words: its labels, or its reason. */
export function describeVerdict({ outcome, patches, failure }: Verdict): string {
  if (outcome === 'judged')
    return patches
      .filter(({ counted }) => counted)
      .map(describePatch)
      .join(', ');
  return failure === null || failure.reason === outcome ? outcome : `${outcome} (${failure.reason})`;
}
