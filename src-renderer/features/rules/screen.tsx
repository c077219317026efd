import { Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FormCard, Track } from '../../../src-main/model/index.ts';
import { usePostedResource, useResource } from '../../app/api/resource.ts';
import { href, setParams, useParams } from '../../app/navigation/router.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { Segmented } from '../../components/controls/fields.tsx';
import { Page } from '../../components/layout/page.tsx';
import { Loaded, Notice } from '../../components/layout/states.tsx';
import { Effect } from './effect.tsx';
import { ListCard } from './list-card.tsx';
import { PatternsCard } from './patterns-card.tsx';
import { editsOf } from './rules-draft.ts';
import { SettingsCard } from './settings-card.tsx';
import { problemFinder, rulesApi, useRulesDraft, type SavedRules } from './store.ts';
import './rules.css';

/** A track's saved patterns are rules of its audit too, and can be switched off like the others. */
function withOwnRules(card: FormCard, track: Track | undefined): FormCard {
  const [first] = card.fields;
  if (track === undefined || first?.path[0] !== 'audit') return card;
  const ids = new Set([...track.audit.patterns.map(({ id }) => id), ...Object.keys(track.audit.rules)]);
  const own = [...ids].filter((id) => !card.fields.some(({ path }) => path.at(-1) === id));
  return {
    ...card,
    fields: [...card.fields, ...own.map((id) => ({ ...first, path: first.path.with(-1, id), label: id }))],
  };
}

function RulesForm({ saved }: { saved: SavedRules }): ReactNode {
  const { tracks } = saved.rules;
  const { track: chosen, part } = useParams();
  const track = tracks.find(({ id }) => id === chosen) ?? tracks[0];
  const draft = useRulesDraft().value;
  const change = { base: saved.base, edits: editsOf(saved.rules, draft) };
  const effect = usePostedResource(rulesApi.preview, change.edits.length > 0 ? { json: change } : null, {
    keepPrevious: true,
  });
  const form = { saved, problemAt: problemFinder(saved.rules, draft, effect.problem) };
  const isWhole = part === 'competition';
  const shownTrack = isWhole ? null : (track?.id ?? null);
  const cards = saved.form.filter(
    ({ scope, scorings }) =>
      scope === (isWhole ? 'competition' : 'track') &&
      (scorings?.some((scoring) => scoring === track?.scoring) ?? true),
  );
  const partChoice = (
    <Segmented
      label="Rules of"
      value={isWhole ? '' : (track?.id ?? '')}
      options={[
        ...tracks.map(({ id }) => ({ value: id, label: `Track ${id}` })),
        { value: '', label: 'Whole competition' },
      ]}
      onChange={(id) => setParams(id === '' ? { part: 'competition' } : { part: null, track: id })}
    />
  );
  return (
    <Page title="Rules" detail={partChoice}>
      <div className="rules">
        <div key={String(isWhole)} className="scroll padded stack">
          {saved.frozen && (
            <Notice tone="warn">
              The rules are frozen. What you save here counts only once it is taken in by{' '}
              <a href={href('phases')}>an amendment</a>.
            </Notice>
          )}
          {cards.map((card) =>
            card.rows ? (
              <ListCard key={card.title} {...form} card={card} {...card.rows} />
            ) : (
              <SettingsCard key={card.title} {...form} card={withOwnRules(card, track)} track={shownTrack} />
            ),
          )}
          {shownTrack !== null && <PatternsCard key={shownTrack} {...form} track={shownTrack} />}
        </div>
        <Effect {...form} change={change} effect={effect} />
      </div>
    </Page>
  );
}

function RulesScreen(): ReactNode {
  const saved = useResource(rulesApi.index, {});
  return <Loaded resource={saved}>{(data) => <RulesForm saved={data} />}</Loaded>;
}

export default {
  id: 'rules',
  title: 'Rules',
  icon: Scale,
  component: RulesScreen,
  sidebar: { group: 'Prepare', order: 30, key: 'u' },
} satisfies Screen;
