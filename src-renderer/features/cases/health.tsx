import {
  Check,
  CircleSlash,
  Clock,
  Dices,
  FileQuestion,
  FlaskConicalOff,
  Gauge,
  LoaderCircle,
  LockOpen,
  Wrench,
  X,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { CaseView } from '../../../src-main/api/index.ts';
import type { Failure } from '../../../src-main/model/index.ts';
import type { CaseRow } from '../../../src-main/workflows/cases/index.ts';
import { perform } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { Button, IconButton } from '../../components/controls/button.tsx';
import { Notice, ProblemNotice } from '../../components/layout/states.tsx';
import { Badge, type BadgeStyle } from '../../components/text/badge.tsx';
import { plural } from '../../components/text/format.ts';
import { inScreenWords } from '../../components/text/screen-words.ts';
import { QUALIFICATION_BADGES } from './qualification.tsx';
import { authoringApi, forgetTests, useCaseWork, type CaseWork } from './store.ts';

const POLL_MILLISECONDS = 700;
const MOST_REFUSALS_SHOWN = 5;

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
function unstoredProblems(work: CaseWork | undefined, { version, conditions }: Standing): Failure[] {
  return conditions[0] === 'unchecked' && work?.check?.version === version ? work.check.problems : [];
}

export function HealthBadge({ id, version, conditions }: Standing & { id: string }): ReactNode {
  const work = useCaseWork(({ byCase }) => byCase.get(id));
  const [gravest] = conditions;
  const others = conditions.slice(1).filter((condition) => condition !== 'unchecked');
  const failed = unstoredProblems(work, { version, conditions }).length > 0;
  const { word, ...badge } = work?.busy ? CHECKING : failed ? CHECK_FAILED : CONDITION_BADGES[gravest];
  return (
    <Badge {...badge} title={conditions.map((condition) => CONDITION_BADGES[condition].word).join(', ')}>
      {word}
      {others.length > 0 && !work?.busy && ` +${others.length}`}
    </Badge>
  );
}

function Checking({ id }: { id: string }): ReactNode {
  const activities = useResource(authoringApi.activities, {}, { pollMs: () => POLL_MILLISECONDS }).data;
  const activity = activities?.find((each) => each.case === id);
  return (
    <Notice
      tone="accent"
      icon={LoaderCircle}
      action={<Button onClick={() => perform(() => call(authoringApi.stop.$post()))}>Stop</Button>}
    >
      <p className="truncate">
        {activity?.kind === 'image' ? 'Getting the image' : 'Checking'}
        {activity?.detail ? `: ${activity.detail}` : '…'}
      </p>
    </Notice>
  );
}

/** The work under way on a case, and the results of that work which are not stored. */
export function WorkNotices({ id, view }: { id: string; view: CaseView }): ReactNode {
  const work = useCaseWork(({ byCase }) => byCase.get(id));
  if (work === undefined) return null;
  const { busy, problem, tests } = work;
  const unstored = unstoredProblems(work, { version: view.version?.hash ?? null, conditions: view.conditions });
  return (
    <>
      {busy && <Checking id={id} />}
      <ProblemNotice problem={problem ?? null} />
      {unstored.map(({ message }) => (
        <Notice key={message} tone="fault">
          {inScreenWords(message)}
        </Notice>
      ))}
      {tests && (
        <Notice
          tone={tests.refused.length > 0 ? 'warn' : 'good'}
          action={<IconButton icon={X} label="Hide this notice" onClick={() => forgetTests(id)} />}
        >
          Added {plural(tests.added.length, 'test')}, with expected output from the reference.
          {tests.frozen && ' The cases are frozen, so new tests count only after an amendment.'}
          {tests.refused.slice(0, MOST_REFUSALS_SHOWN).map(({ input, message }, index) => (
            <p key={index}>
              Left out <code>{input}</code>: {message}
            </p>
          ))}
          {tests.refused.length > MOST_REFUSALS_SHOWN && <p>In all, {tests.refused.length} were left out.</p>}
        </Notice>
      )}
    </>
  );
}
