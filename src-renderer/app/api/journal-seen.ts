import { useEffect, useState } from 'react';
import { queryClient } from './query-client.ts';

let seenByDialog: number | null = null;

/** The journal's length when the oldest answer on the screen was made. */
function lengthOnScreen(): number | null {
  const lengths = queryClient
    .getQueriesData<{ journalLength?: number }>({ queryKey: ['live'], type: 'active' })
    .flatMap(([, answer]) => answer?.journalLength ?? []);
  return lengths.length === 0 ? null : Math.min(...lengths);
}

/** The screen goes on updating behind a dialog, so a decision rests on what was shown when the dialog opened. */
export function useJournalSeen(isJournalled: boolean): void {
  const [seen] = useState(lengthOnScreen);
  useEffect(() => {
    if (!isJournalled) return undefined;
    seenByDialog = seen;
    return () => void (seenByDialog = null);
  }, [isJournalled, seen]);
}

/** With this header, the server refuses to overwrite a decision that somebody else has made since. */
export function journalSeenHeader(): Record<string, string> {
  return seenByDialog === null ? {} : { 'x-journal-seen': String(seenByDialog) };
}
