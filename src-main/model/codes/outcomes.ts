import type { Label, Outcome } from '../vocabulary.ts';

export const OUTCOME_MEANINGS: Record<Outcome, string> = {
  success: 'The patch applies, passes the audit, builds the right artifacts and passes every test.',
  judged: 'On a patch-quality track, the patches were judged and each has a label.',
  'build-failure': 'The build, the check of its artifacts or a test failed, or ran past a limit.',
  'invalid-output': 'The entry or its output is broken, or the patch does not apply, is forbidden or is a bypass.',
  'agent-failure': 'The agent could not start, crashed or ran past a limit.',
  'no-fix': 'The entry offered no repair.',
  'organizer-fault': 'The engine, an image, the emulator, the disk or the case is at fault.',
  cancelled: 'An organizer stopped the work.',
};

export const LABEL_MEANINGS: Record<Label, string> = {
  invalid: 'The patch does not apply, the audit rejects it, or its build fails or runs past a limit.',
  incorrect: 'The patch fails a public test.',
  'over-fitting': 'The patch passes the public tests and fails a private test.',
  correct: "The patch passes the case's own tests and fails an accepted adversarial test.",
  'high-quality': 'The patch fails no test.',
};
