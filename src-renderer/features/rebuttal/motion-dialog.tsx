import { clamp } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { Motion } from '../../../src-main/api/index.ts';
import { listSome } from '../../../src-main/lib/browser.ts';
import type { BoardTest } from '../../../src-main/workflows/rebuttal/index.ts';
import { call } from '../../app/api/client.ts';
import { usePostedResource } from '../../app/api/resource.ts';
import { DecisionDialog } from '../../components/dialogs/decision-dialog.tsx';
import { Notice } from '../../components/layout/states.tsx';
import { plural } from '../../components/text/format.ts';
import { api } from './api.ts';
import { FLAG_WORDS } from './badges.tsx';

/** A decision about to be made, with the tests as the organizer saw them: those it is about, or those that closing leaves undecided. */
export interface Pending extends Motion {
  tests: BoardTest[];
}

const MOST_NAMED = 6;
const MOST_LETTERS = 300;

function namesOf(tests: readonly BoardTest[]): string {
  const ids = tests.map(({ id }) => id);
  const longest = Math.max(1, ...ids.map(({ length }) => length));
  return listSome(ids, clamp(Math.floor(MOST_LETTERS / longest), 1, MOST_NAMED));
}

function wordsOf({ action, ids, tests }: Pending): {
  title: string;
  action: string;
  description: string;
  suggestedReason?: string;
} {
  const [count, names] = [plural(tests.length, 'test'), namesOf(tests)];
  const causes = new Set(tests.map(({ message, flags }) => message ?? flags[0]?.message));
  switch (action) {
    case 'accept':
      return {
        title: `Accept ${count}`,
        action: 'Accept',
        description: `${names}. An accepted test counts against every team alike.`,
      };
    case 'reject':
      return {
        title: `Reject ${count}`,
        action: 'Reject',
        description: names,
        suggestedReason: causes.size === 1 ? [...causes][0] : undefined,
      };
    case 'undo':
      return { title: `Undo the decision on ${count}`, action: 'Undo', description: names };
    case 'close':
      return {
        title: 'Close the rebuttal',
        action: 'Seal and close',
        description: `This seals the accepted tests of ${ids.join(', ')}.`,
        suggestedReason: 'The rebuttal is over.',
      };
    case 'reopen':
      return {
        title: 'Reopen the rebuttal',
        action: 'Reopen',
        description: `Tests of ${ids.join(', ')} can be accepted and rejected again.`,
      };
  }
}

export function MotionDialog({
  pending,
  onDecided,
  onClose,
}: {
  pending: Pending;
  onDecided: () => void;
  onClose: () => void;
}): ReactNode {
  const { tests, ...motion } = pending;
  const preview = usePostedResource(api.preview, { json: motion });
  const flagged =
    motion.action === 'accept'
      ? tests.flatMap(({ id, flags }) =>
          flags
            .filter(({ code }) => code !== 'kills-nothing')
            .map(({ code }) => `${id}: ${FLAG_WORDS[code].toLowerCase()}.`),
        )
      : [];
  const unrun = motion.action === 'accept' && tests.some(({ cells }) => cells.includes(null));
  const decide = async (reason: string): Promise<void> => {
    await call(api.decide.$post({ json: { ...motion, reason, subjects: tests.map(({ subject }) => subject) } }));
    onDecided();
  };
  return (
    <DecisionDialog {...wordsOf(pending)} preview={preview} onDecide={decide} onClose={onClose}>
      {flagged.length > 0 && <Notice tone="warn">{flagged.join(' ')}</Notice>}
      {unrun && (
        <Notice tone="warn">
          Some patches have yet to face it, so more may move than is shown. Press Check first.
        </Notice>
      )}
      {motion.action === 'close' && tests.length > 0 && (
        <Notice tone="warn">
          {plural(tests.length, 'undecided test')} will not count: {namesOf(tests)}.
        </Notice>
      )}
    </DecisionDialog>
  );
}
