import { CHECKER_FAILED } from '../../../src-main/model/browser.ts';
import type { FindingItem, Item } from '../../../src-main/workflows/triage/index.ts';
import { href } from '../../app/navigation/router.ts';
import { useBlind } from '../../app/session/blind.ts';
import { Badge } from '../../components/text/badge.tsx';
import { formatTime } from '../../components/text/format.ts';
import { inScreenWords } from '../../components/text/screen-words.ts';
import { PlainText } from '../../viewers/plain-text.tsx';
import { badgeOf } from './badges.tsx';
import { FaultEvidence, FindingEvidence } from './evidence/evidence.tsx';
import { AppealActions } from './actions/appeal-actions.tsx';
import { AppealEvidence, AppealSummary } from './evidence/appeal-evidence.tsx';
import { ItemActions } from './actions/item-actions.tsx';
import { SimilarityEvidence } from './evidence/similarity-evidence.tsx';
import type { ReactNode } from 'react';
import { WeaknessEvidence } from './evidence/weakness-evidence.tsx';

const MOST_TEAMS_NAMED = 8;

function Teams({ item: { teams, case: caseId } }: { item: Item }): ReactNode {
  // Any other screen would give the team away.
  const blind = useBlind();
  return (
    <>
      {teams.slice(0, MOST_TEAMS_NAMED).map((team) =>
        blind ? (
          <span key={team}>{team}</span>
        ) : (
          <a key={team} href={caseId === null ? href('entries', { team }) : href('run', { team, case: caseId })}>
            {team}
          </a>
        ),
      )}
      {teams.length > MOST_TEAMS_NAMED && <span>and {teams.length - MOST_TEAMS_NAMED} more</span>}
    </>
  );
}

function Subject({ item }: { item: Item }): ReactNode {
  if (item.kind === 'weakness') return <a href={href('cases', { case: item.case })}>{item.case}</a>;
  return (
    <>
      {item.case !== null && <span className="muted">{item.case} ·</span>}
      <Teams item={item} />
    </>
  );
}

function guidance(item: Item, others: readonly FindingItem[]): string {
  if (item.kind === 'fault' && item.rule === CHECKER_FAILED)
    return 'Until the checker answers, the output earns what a wrong one would. Mend the checker or raise its limit and rerun, or void the case.';
  if (item.kind === 'fault' && item.counts)
    return 'An entry can provoke this, so the case earns nothing for now. Mend the cause and rerun, void the case, or disqualify the entry.';
  if (item.kind === 'fault') return 'It costs no team anything. Mend the cause and rerun, or void the case.';
  if (item.kind === 'weakness') return inScreenWords(item.advice);
  if (item.kind === 'appeal')
    return item.state === 'open' ? 'If the team is right, rejudge, overrule, void or amend, and then uphold it.' : '';
  if (item.kind === 'similarity') return 'Likeness changes no score, whatever is ruled here.';
  const explanation = item.explanation ?? "One of the track's own patterns matched.";
  const rejects = (each: FindingItem): boolean =>
    each.state === 'upheld' || (each.severity === 'reject' && each.state !== 'cleared');
  if (others.some(rejects)) return `${explanation} Another finding rejects this patch, whatever is ruled here.`;
  if (item.state === 'cleared' || item.state === 'upheld') return explanation;
  return `${explanation} ${rejects(item) ? 'It earns no credit unless you clear it.' : 'It counts as it ran unless you uphold it.'}`;
}

function otherFindings(item: Item, items: readonly Item[]): FindingItem[] {
  if (item.kind !== 'finding') return [];
  return items
    .filter((other) => other.kind === 'finding')
    .filter((other) => other !== item && other.case === item.case && other.change === item.change);
}

interface ItemDetailProps {
  item: Item;
  items: readonly Item[];
  shown: readonly Item[];
}

export function ItemDetail({ item, items, shown }: ItemDetailProps): ReactNode {
  const { word, ...badge } = badgeOf(item);
  const { entry } = item;
  const others = otherFindings(item, items);
  return (
    <section className="fill" aria-label="The selected item">
      <header className="triage-heading stack">
        <div className="row wrap">
          <h2>{item.title}</h2>
          <Badge {...badge}>{item.kind === 'fault' ? item.rule : word}</Badge>
          <Subject item={item} />
          <span className="spacer" />
          <code className="muted" title="Its id on the command line">
            {item.id}
          </code>
        </div>
        <p>
          {item.kind !== 'finding' && item.kind !== 'appeal' && <PlainText text={`${inScreenWords(item.message)} `} />}
          <span className="muted">{guidance(item, others)}</span>
        </p>
        {item.kind === 'appeal' && <AppealSummary item={item} items={items} />}
        {others.length > 0 && (
          <div className="row wrap">
            <span className="muted">Also on this patch:</span>
            {others.map((other) => (
              <a key={other.id} href={href('triage', { item: other.id })}>
                {other.title} ({badgeOf(other).word.toLowerCase()})
              </a>
            ))}
          </div>
        )}
        {entry && (
          <p>
            <strong>
              {word} by {entry.who}
            </strong>{' '}
            <span className="muted">{formatTime(entry.when)}</span> <PlainText text={entry.why} />
          </p>
        )}
      </header>
      {item.kind === 'appeal' ? <AppealActions item={item} /> : <ItemActions item={item} shown={shown} />}
      {item.kind === 'appeal' && <AppealEvidence key={item.id} item={item} />}
      {item.kind === 'finding' && <FindingEvidence key={item.id} item={item} />}
      {item.kind === 'fault' && <FaultEvidence key={item.id} item={item} />}
      {item.kind === 'weakness' && <WeaknessEvidence key={item.id} item={item} />}
      {item.kind === 'similarity' && <SimilarityEvidence key={item.id} item={item} />}
    </section>
  );
}
