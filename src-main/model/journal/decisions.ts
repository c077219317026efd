import { z } from 'zod';

const hash = z.string().regex(/^[0-9a-f]{64}$/);
const id = z.string().min(1);
const ruling = z.enum(['clear', 'uphold', 'defer']);
const rejudgedResult = z.object({ team: id, case: id, old: id, rerun: id.nullable() });

export type RejudgedResult = z.infer<typeof rejudgedResult>;

export const APPEAL_SUBJECTS = ['verdict', 'ruling', 'case'] as const;

/** What was done about an appeal. `entry` is null for a result that a run replaced, which the journal does not record. */
const remedySchema = z.object({ means: z.enum(['rejudge', 'overrule', 'void', 'amend']), entry: hash.nullable() });

/** What an organizer can decide. Where two concern the same subject, the later one stands. */
const decisionSchema = z.discriminatedUnion('kind', [
  // `change` is the patch's content, so the ruling survives reruns and does not follow a changed patch.
  z.object({
    kind: z.literal('finding'),
    case: id,
    change: hash,
    rule: id,
    ruling,
    // Those of the finding when it was ruled on. Version 1.0.0 did not record them.
    occasions: z.array(id).optional(),
  }),
  // `key` is the weakness's content, so an acceptance survives reruns and does not cover a weakness that has grown.
  z.object({ kind: z.literal('weakness'), case: id, rule: id, key: hash, ruling: z.enum(['accept', 'defer']) }),
  z.object({ kind: z.literal('void-case'), case: id }),
  z.object({ kind: z.literal('disqualify'), team: id }),
  // An organizer's note on two similar entries. Scoring never reads it.
  z.object({ kind: z.literal('similarity'), signal: hash, teams: z.array(id), ruling }),
  // `swaps` are the attempts that ceased and came to count, which an undo swaps back.
  z.object({
    kind: z.literal('rejudge'),
    attempts: z.array(z.int()),
    ruling: z.enum(['apply', 'discard']),
    swaps: z.array(z.object({ from: z.int(), to: z.int() })),
    // Absent for staged reruns. Version 1.0.0 recorded neither the origin nor the results.
    origin: z.enum(['run', 'recheck']).optional(),
    results: z.array(rejudgedResult).optional(),
  }),
  // `test` is the test's content.
  z.object({ kind: z.literal('rebuttal-test'), case: id, test: hash, name: id, ruling: z.enum(['accept', 'reject']) }),
  z.object({ kind: z.literal('rebuttal-release'), packet: hash, cases: z.array(id) }),
  z.object({ kind: z.literal('rebuttal-close'), track: id, tests: z.array(z.object({ case: id, test: hash })) }),
  z.object({ kind: z.literal('select-entry'), team: id, version: hash }),
  z.object({ kind: z.literal('freeze'), pins: hash }),
  z.object({
    kind: z.literal('amend'),
    pins: hash,
    changes: z.array(z.string()),
    ranksBefore: z.array(z.object({ set: id, track: id, team: id, rank: z.int() })),
  }),
  // The entry's reason is the team's. An appeal against a disqualification has no case.
  z.object({
    kind: z.literal('appeal'),
    appeal: hash,
    team: id,
    onCase: id.nullable(),
    about: z.enum(APPEAL_SUBJECTS),
    received: z.iso.datetime(),
  }),
  // The entry's reason goes to the team. An answer moves no score: its remedies did.
  z.object({
    kind: z.literal('appeal-answer'),
    appeal: hash,
    team: id,
    ruling: z.enum(['uphold', 'dismiss']),
    remedies: z.array(remedySchema),
  }),
  // Each of these teams may see its own outcomes on the hidden cases.
  z.object({ kind: z.literal('outcomes-release'), teams: z.array(id) }),
  z.object({ kind: z.literal('undo'), entry: id }),
]);

export type Decision = z.infer<typeof decisionSchema>;
export type DecisionOf<Kind extends Decision['kind']> = Extract<Decision, { kind: Kind }>;

export const journalEntrySchema = z.object({
  /** The hash of who, when, why and what. It stays the same when another organizer merges the entry. */
  id: hash,
  who: id,
  when: z.iso.datetime(),
  why: id,
  decision: decisionSchema,
  /** The hash of the entry before it and of `id`: the chain. */
  link: hash,
});

export type JournalEntry = z.infer<typeof journalEntrySchema>;

/** The entries that have not been undone, oldest first. An undo can itself be undone. */
export function standingEntries<Entry extends Pick<JournalEntry, 'id' | 'decision'>>(
  journal: readonly Entry[],
): Entry[] {
  const undone = new Set<string>();
  const standing: Entry[] = [];
  for (const entry of journal.toReversed()) {
    if (undone.has(entry.id)) continue;
    if (entry.decision.kind === 'undo') undone.add(entry.decision.entry);
    else standing.push(entry);
  }
  return standing.reverse();
}
