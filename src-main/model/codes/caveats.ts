/** Why a ranking is provisional, and the cure. `npm run reference` writes this table into docs/codes.md. */
export const CAVEATS = {
  unjudged: ['A team has no result on a case.', '`run`'],
  'organizer-fault': ['A result is an organizer fault, which the next run may change.', '`run`, or void the case'],
  cancelled: ['A result was cancelled, which the next run may change.', '`run`, or void the case'],
  stale: ['The case or the entry changed after judging.', '`run`'],
  'unequal-conditions': ["A case's image or set-aside tests changed between teams.", '`run`, for all teams'],
  'undecided-review': ['Upholding an undecided finding would change what a patch earns.', 'Decide the finding'],
  'awaited-tests': ['An accepted adversarial test has not been run on a patch.', '`run`'],
  'awaited-reruns': ['A result that `rerun_share` picks has not been judged a second time.', '`run`'],
  'rebuttal-open': ["A patch-quality track's rebuttal is open.", 'Close it, or set `rebuttal: none`'],
  'broken-case': ['A case cannot be read.', 'Mend or void the case'],
  'weakness:KIND': ['A case has a weakness of that kind that nobody has accepted.', 'Mend, accept or void the case'],
  'private-tests-withheld': ["The folder lacks a case's private tests.", "Judge in the organizers' folder"],
  'not-reproducible': [
    'More verdicts changed on a rerun than the rules tolerate, or a patch got further with other compilers.',
    'Find out why, and rejudge',
  ],
  'missing-disclosure': ["A team's entry lacks a disclosure that the rules ask for.", 'Ask the team for it'],
  'damaged-entry': ['A stored version of an entry cannot be read.', 'Follow the message'],
  'displaced-entry': [
    'A change of the rules moved a team to an older version, or out of its tracks.',
    'Restore the rules, add a version, or `entry select`',
  ],
  'unknown-audit-rule': ["A track's settings name an audit rule that does not exist.", 'Correct the name'],
  'differs-from-pinned': ['A check after the freeze disagrees with the pinned calibration.', '`check`, then `amend`'],
  'older-protocol': [
    'An earlier Patchcourt, which may judge differently, gave a result or found a case void.',
    '`run`',
  ],
  'appeals-window': ['Teams may still appeal.', 'Wait until the time for appeals ends'],
  'open-appeal': ['An appeal has not been answered.', 'Answer the appeal'],
} satisfies Record<string, [meaning: string, cure: string]>;

/** The console lists these in the form of caveats, but they make no ranking provisional. */
type NoticeCode = 'broken-entry' | 'void-case' | 'disqualified-entry' | 'unreferenced-case';

export type CaveatCode = keyof typeof CAVEATS | `weakness:${string}` | NoticeCode;
