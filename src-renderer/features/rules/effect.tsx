import type { ReactNode } from 'react';
import type { ScreenProblem } from '../../../src-main/api/index.ts';
import type { RulesChange } from '../../../src-main/workflows/rules/index.ts';
import { useAction } from '../../app/api/action.ts';
import { call, type BodyOf } from '../../app/api/client.ts';
import type { Resource } from '../../app/api/resource.ts';
import { Button } from '../../components/controls/button.tsx';
import { toast } from '../../components/dialogs/toast.tsx';
import { Loading, Notice, ProblemNotice, ProblemText } from '../../components/layout/states.tsx';
import { RankingPreview } from '../../components/ranking/ranking-preview.tsx';
import { plural } from '../../components/text/format.ts';
import { AdmittedPatches } from './admitted-patches.tsx';
import { isAt } from './rules-draft.ts';
import { rulesApi, useRulesDraft, type CardProps } from './store.ts';

interface EffectProps extends CardProps {
  change: RulesChange;
  effect: Resource<BodyOf<Awaited<ReturnType<typeof rulesApi.preview.$post>>>>;
}

/** The field may be out of sight, or on another track's page, so this says where it is. */
function Refusal({ saved, problemAt, problem }: CardProps & { problem: ScreenProblem }): ReactNode {
  const [found] = saved.form.flatMap(({ title, scope, rows, fields }) =>
    (scope === 'track' ? saved.rules.tracks.map(({ id }) => id) : [null]).flatMap((track) =>
      (rows ? [{ path: [rows.list], label: title }] : fields).flatMap(({ path, label }) => {
        const isOwn = !rows || fields.some((column) => column.path[0] === problem.field?.split('.')[2]);
        const own = isOwn ? problemAt({ track, path }, label) : null;
        return own ? { place: track === null ? title : `${title} of ${track}`, own, isList: rows !== undefined } : [];
      }),
    ),
  );
  const patterns = saved.rules.tracks.find(({ id }) => problemAt({ track: id, path: ['audit', 'patterns'] }, ''));
  if (found === undefined && patterns === undefined) return <ProblemNotice problem={{ ...problem, file: null }} />;
  return (
    <Notice tone="warn">
      Correct the marked field in {found?.place ?? `Audit patterns of ${patterns?.id}`}.{' '}
      {found && !found.isList && <ProblemText problem={found.own} />}
    </Notice>
  );
}

/** What saving would do. Nothing can be saved before this has been shown. */
export function Effect({ change, effect, ...form }: EffectProps): ReactNode {
  const draft = useRulesDraft();
  const save = useAction(async () => {
    await call(rulesApi.save.$post({ json: change }));
    draft.discard();
    toast('Saved the rules.');
  });
  const { base, settings, lists } = draft.value;
  const isDrafted = settings.length + lists.length > 0;
  const stale = effect.data?.newlyStale ?? 0;
  return (
    <aside aria-label="Before saving">
      <div className="scroll padded stack" tabIndex={0}>
        <h2>Effect on the ranking</h2>
        {isDrafted && base !== form.saved.base && (
          <Notice tone="warn">
            competition.yaml has changed since you began. Your changes are laid over it, and are marked in the form.
          </Notice>
        )}
        {form.saved.rules.tracks.map(
          ({ id }) => settings.some(isAt({ track: id, path: ['patches'] })) && <AdmittedPatches key={id} track={id} />,
        )}
        {change.edits.length === 0 ? (
          <p className="muted">
            Change a setting to see how the ranks would move. Nothing runs, and nothing is written until you save.
          </p>
        ) : effect.problem ? (
          <Refusal {...form} problem={effect.problem} />
        ) : effect.data ? (
          <RankingPreview preview={effect.data.preview} />
        ) : (
          <Loading />
        )}
      </div>
      {isDrafted && (
        <footer className="stack">
          {stale > 0 && <Notice tone="warn">The next run will judge {plural(stale, 'result')} again.</Notice>}
          <div className="row">
            <Button
              variant="primary"
              busy={save.busy}
              disabled={change.edits.length === 0 || effect.loading || effect.problem !== null}
              onClick={save.run}
            >
              Save {plural(change.edits.length, 'change')}
            </Button>
            <Button onClick={draft.discard}>Discard</Button>
          </div>
        </footer>
      )}
    </aside>
  );
}
