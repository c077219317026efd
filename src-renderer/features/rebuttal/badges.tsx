import { Check, Clock, Copy, Dices, FileX, Flag as FlagIcon, ThumbsDown, ThumbsUp, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BoardTest, Flag, TestStatus } from '../../../src-main/workflows/rebuttal/index.ts';
import { Badge, type BadgeStyle } from '../../components/text/badge.tsx';

export type TestState = TestStatus | 'accept' | 'reject';

export const STANDING_BADGES: Record<TestState, BadgeStyle> = {
  valid: { tone: 'good', icon: Check, word: 'Valid' },
  unchecked: { tone: 'neutral', icon: Clock, word: 'Not checked' },
  'fails-reference': { tone: 'bad', icon: X, word: 'Fails reference' },
  flaky: { tone: 'warn', icon: Dices, word: 'Flaky' },
  duplicate: { tone: 'neutral', icon: Copy, word: 'Duplicate' },
  malformed: { tone: 'poor', icon: FileX, word: 'Malformed' },
  accept: { tone: 'accent', icon: ThumbsUp, word: 'Accepted' },
  reject: { tone: 'neutral', icon: ThumbsDown, word: 'Rejected' },
};

export const FLAG_WORDS: Record<Flag['code'], string> = {
  'reads-source': 'Reads the source',
  'depends-on-text': 'Depends on the text',
  'input-bytes': 'CRLF or byte-order mark',
  'no-reason': 'No reason',
  'near-limit': 'Near the time limit',
  'kills-nothing': 'Kills nothing',
  'kills-only-own': 'Kills only its own',
  'kills-everything': 'Kills everything',
};

/** Its status, and the decision on it if there is one. */
export function standingsOf({ status, ruling }: BoardTest): TestState[] {
  return ruling === null ? [status] : [status, ruling.decision.ruling];
}

export function StandingBadge({ standing }: { standing: TestState }): ReactNode {
  const { word, ...badge } = STANDING_BADGES[standing];
  return <Badge {...badge}>{word}</Badge>;
}

export function FlagBadge({ flag: { code, message } }: { flag: Flag }): ReactNode {
  return code === 'kills-nothing' ? (
    <span className="muted">{FLAG_WORDS[code]}</span>
  ) : (
    <Badge tone="warn" icon={FlagIcon} title={message}>
      {FLAG_WORDS[code]}
    </Badge>
  );
}
