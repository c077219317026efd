import {
  Check,
  CircleSlash,
  Clock,
  Dices,
  FileQuestion,
  FlaskConicalOff,
  Gauge,
  Hourglass,
  LoaderCircle,
  Lock,
  LockOpen,
  Wrench,
  X,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Failure } from '../../../src-main/model/index.ts';
import type { CaseRow } from '../../../src-main/workflows/cases/index.ts';
import { Badge, type BadgeStyle } from '../../components/text/badge.tsx';
import { QUALIFICATION_BADGES } from './qualification.tsx';
import { useCaseWork, type CaseWork } from './store.ts';

export const CONDITION_BADGES: Record<CaseRow['conditions'][number], BadgeStyle> = {
  healthy: { tone: 'good', icon: Check, word: 'Healthy' },
  unchecked: { tone: 'neutral', icon: Clock, word: 'Not checked' },
  broken: { tone: 'fault', icon: Wrench, word: 'Broken' },
  'seal-mismatch': { tone: 'fault', icon: LockOpen, word: 'Seal mismatch' },
  'passes-as-it-stands': { tone: 'fault', icon: CircleSlash, word: 'Passes as it stands' },
  'reference-fails': { tone: 'fault', icon: X, word: 'Reference fails' },
  unstable: { tone: 'fault', icon: Dices, word: 'Unstable tests' },
  'fails-otherwise': QUALIFICATION_BADGES['fails-otherwise'],
  'fails-for-environment': QUALIFICATION_BADGES['fails-for-environment'],
  flaky: QUALIFICATION_BADGES.flaky,
  'empty-suite': { tone: 'warn', icon: FlaskConicalOff, word: 'Empty suite' },
  'no-reference': { tone: 'warn', icon: FileQuestion, word: 'No reference' },
  'tight-limit': { tone: 'warn', icon: Gauge, word: 'Tight limit' },
};

const CHECKING: BadgeStyle = { tone: 'accent', icon: LoaderCircle, word: 'Checking' };
const CHECK_FAILED: BadgeStyle = { tone: 'fault', icon: Wrench, word: 'Check failed' };

type Standing = Pick<CaseRow, 'version' | 'conditions'>;

/** A check that could not run the case, as with no image, leaves nothing in the store. */
export function unstoredProblems(work: CaseWork | undefined, { version, conditions }: Standing): Failure[] {
  return conditions[0] === 'unchecked' && work?.check?.version === version ? work.check.problems : [];
}

export function HealthBadges({
  id,
  version,
  conditions,
  sealed,
  waiting,
}: Standing & Pick<CaseRow, 'id' | 'sealed' | 'waiting'>): ReactNode {
  const work = useCaseWork(({ byCase }) => byCase.get(id));
  const [gravest] = conditions;
  const others = conditions.slice(1).filter((condition) => condition !== 'unchecked');
  const failed = unstoredProblems(work, { version, conditions }).length > 0;
  const { word, ...badge } = work?.busy ? CHECKING : failed ? CHECK_FAILED : CONDITION_BADGES[gravest];
  return (
    <span className="row">
      <Badge {...badge} title={conditions.map((condition) => CONDITION_BADGES[condition].word).join(', ')}>
        {word}
        {others.length > 0 && !work?.busy && ` +${others.length}`}
      </Badge>
      {sealed && <Badge icon={Lock}>Sealed</Badge>}
      {waiting > 0 && (
        <Hourglass className="toned" data-tone="warn" role="img" aria-label="Inputs wait">
          <title>Dropped inputs are not tests yet</title>
        </Hourglass>
      )}
    </span>
  );
}
