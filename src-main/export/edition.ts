import { hashValue, type Hash } from '../lib/index.ts';
import type { CaseSet, Snapshot } from '../model/index.ts';
import {
  chosenSet,
  mayBeInSet,
  reportSnapshot,
  resultJson,
  verdictJudge,
  type Report,
  type ResultJson,
} from '../scoring/index.ts';
import { narrowSnapshot } from './redaction/narrow.ts';
import { redactSnapshot } from './redaction/redact.ts';

export const EXPORT_SCOPES = ['public', 'full'] as const;

export interface EditionOptions {
  track?: string | undefined;
  set?: CaseSet | undefined;
  scope: (typeof EXPORT_SCOPES)[number];
  anonymous: boolean;
  /** For a leaderboard that is kept up to date as versions arrive, which must not call itself final. */
  live?: boolean;
}

/** All that a format may see. */
export interface Edition extends Pick<EditionOptions, 'scope' | 'anonymous' | 'live'> {
  snapshot: Snapshot;
  report: Report;
  /** The last hash of the real journal's chain, which ties a redacted journal to the real journal. */
  journalHead: Hash | null;
}

export function makeEdition(whole: Snapshot, options: EditionOptions): Edition {
  const { scope, anonymous, live } = options;
  const set = chosenSet(whole, options);
  const narrowed = narrowSnapshot(whole, set, options.track);
  // Nobody reads a live leaderboard before it goes out, so it never holds an organizer's words.
  const hiddenCases = scope === 'public' && (live === true || whole.cases.some((item) => mayBeInSet(item, 'hidden')));
  const snapshot =
    scope === 'full' && !anonymous ? narrowed : redactSnapshot(narrowed, { hiddenCases, teams: anonymous });
  const journalHead = whole.journal.at(-1)?.link ?? null;
  return { scope, anonymous, live, snapshot, report: reportSnapshot(snapshot, { set }), journalHead };
}

/** Names a track's cases in this set by their content. */
export function caseSetVersion({ snapshot, report }: Edition, track: string): string {
  const versions = snapshot.cases.filter((item) => item.track === track).map(({ version }) => version);
  return `${report.set}-${hashValue(versions).slice(0, 12)}`;
}

export function resultsOf({ snapshot }: Edition): ResultJson[] {
  const judge = verdictJudge(snapshot);
  return snapshot.results.map((result) => resultJson(result, judge(result)));
}
