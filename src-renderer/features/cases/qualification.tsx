import { Check, CircleHelp, Dices, FileQuestion, Hammer, Shuffle, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FailureCategory, Qualification, QualificationResult } from '../../../src-main/model/index.ts';
import { Card } from '../../components/layout/page.tsx';
import { Badge, type BadgeStyle } from '../../components/text/badge.tsx';
import { plural } from '../../components/text/format.ts';
import { BuildErrors } from '../../viewers/log/build-errors.tsx';

export const QUALIFICATION_BADGES: Record<QualificationResult, BadgeStyle> = {
  'fails-as-recorded': { tone: 'good', icon: Check, word: 'Fails as recorded' },
  'fails-otherwise': { tone: 'fault', icon: Shuffle, word: 'Fails otherwise' },
  'fails-for-environment': { tone: 'fault', icon: Wrench, word: 'Environment' },
  flaky: { tone: 'fault', icon: Dices, word: 'Flaky' },
  builds: { tone: 'neutral', icon: Hammer, word: 'Builds' },
  'cannot-tell': { tone: 'warn', icon: CircleHelp, word: 'Cannot tell' },
  'no-record': { tone: 'neutral', icon: FileQuestion, word: 'Fails, no record' },
};

export const CATEGORY_WORDS: Record<FailureCategory, string> = {
  compilation: 'Compilation',
  preparation: 'Build preparation',
  test: 'Test',
  packaging: 'Packaging',
  environment: 'Environment',
};

export function QualificationBadge({ result }: { result: QualificationResult }): ReactNode {
  const { word, ...badge } = QUALIFICATION_BADGES[result];
  return <Badge {...badge}>{word}</Badge>;
}

export function QualificationCard({ qualification }: { qualification: Qualification | null }): ReactNode {
  if (qualification === null || (qualification.recorded ?? qualification.observed) === null) return null;
  const { result, category, tries } = qualification;
  const detail = [category && CATEGORY_WORDS[category], plural(tries.length, 'try', 'tries')].filter(Boolean);
  return (
    <Card title="Unpatched build" detail={detail.join(' · ')} actions={<QualificationBadge result={result} />}>
      <BuildErrors qualification={qualification} />
    </Card>
  );
}
