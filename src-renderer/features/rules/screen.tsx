import { Scale } from 'lucide-react';
import { useDeferredValue, type ReactNode } from 'react';
import type { RulesChange } from '../../../src-main/workflows/rules/index.ts';
import { useAction } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { usePostedResource, useResource } from '../../app/api/resource.ts';
import { href, setParams, useParams } from '../../app/navigation/router.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { Button } from '../../components/controls/button.tsx';
import { Segmented } from '../../components/controls/fields.tsx';
import { toast } from '../../components/dialogs/toast.tsx';
import { Page } from '../../components/layout/page.tsx';
import { Loaded, Loading, Notice, ProblemNotice } from '../../components/layout/states.tsx';
import { RankingPreview } from '../../components/ranking/ranking-preview.tsx';
import { plural } from '../../components/text/format.ts';
import { AdmittedPatches } from './admitted-patches.tsx';
import { ListCard } from './list-card.tsx';
import { listEdits } from './list-edits.ts';
import { SettingsCard } from './settings-card.tsx';
import { discardDraft, editsOf, NO_DRAFT, rulesApi, savedRows, useDraft, type SavedRules } from './store.ts';
import './rules.css';

/** What saving would do. Nothing can be saved before this has been shown. */
function Effect({ change }: { change: RulesChange }): ReactNode {
  const effect = usePostedResource(rulesApi.preview, { json: change }, { keepPrevious: true });
  const save = useAction(async () => {
    await call(rulesApi.save.$post({ json: change }));
    discardDraft();
    toast('Saved competition.yaml.');
  });
  const stale = effect.data?.newlyStale ?? 0;
  return (
    <>
      {effect.problem ? (
        <ProblemNotice problem={{ ...effect.problem, file: null }} />
      ) : effect.data ? (
        <RankingPreview preview={effect.data.preview} />
      ) : (
        <Loading />
      )}
      {stale > 0 && <Notice tone="warn">The next run will judge {plural(stale, 'result')} again.</Notice>}
      <div className="row">
        <Button
          variant="primary"
          busy={save.busy}
          disabled={effect.loading || effect.problem !== null}
          onClick={save.run}
        >
          Save {plural(change.edits.length, 'change')}
        </Button>
        <Button onClick={discardDraft}>Discard</Button>
      </div>
    </>
  );
}

function RulesForm({ saved }: { saved: SavedRules }): ReactNode {
  const { tracks } = saved.rules;
  const { track: chosen, part } = useParams();
  const trackIndex = Math.max(
    0,
    tracks.findIndex(({ id }) => id === chosen),
  );
  const track = tracks[trackIndex];
  const draft = useDeferredValue(useDraft());
  const { typed, lists } = draft.base === saved.base ? draft : NO_DRAFT;
  // Removing a track moves those after it, so the lists' edits come last.
  const edits = [
    ...editsOf(typed),
    ...saved.form.flatMap((card) => {
      if (card.rows === undefined) return [];
      const before = savedRows(saved.rules, card.rows.list, card);
      return listEdits(card.rows.list, before, lists[card.rows.list] ?? before);
    }),
  ];
  const isWhole = part === 'competition';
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
              <ListCard key={card.title} saved={saved} card={card} {...card.rows} />
            ) : (
              <SettingsCard key={card.title} saved={saved} card={card} trackIndex={trackIndex} />
            ),
          )}
        </div>
        <aside className="scroll padded stack" aria-label="Before saving" tabIndex={0}>
          <h2>Effect on the ranking</h2>
          {tracks.map(({ id }, at) => typed.has(`tracks.${at}.patches`) && <AdmittedPatches key={id} track={id} />)}
          {edits.length > 0 ? (
            <Effect change={{ base: saved.base, edits }} />
          ) : (
            <p className="muted">
              Change a setting to see how the ranks would move. Nothing runs, and nothing is written until you save.
            </p>
          )}
        </aside>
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
