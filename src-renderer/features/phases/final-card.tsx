import { Lock, Play, Snowflake } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAction } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { href } from '../../app/navigation/router.ts';
import { offeringHostRunner, startRun } from '../../app/session/judging.ts';
import { Button } from '../../components/controls/button.tsx';
import { FormDialog } from '../../components/dialogs/form-dialog.tsx';
import { Card, Facts } from '../../components/layout/page.tsx';
import { Notice } from '../../components/layout/states.tsx';
import { Badge } from '../../components/text/badge.tsx';
import { plural } from '../../components/text/format.ts';
import { CopyableHash } from '../../components/text/hash.tsx';
import { AmendDialog } from './amend-dialog.tsx';
import { phasesApi, type Frozen, type Phases } from './api.ts';
import { OpenWeaknesses } from './open-weaknesses.tsx';

async function freezeNow(): Promise<void> {
  await offeringHostRunner((json) => call(phasesApi.freeze.$post({ json })));
}

function FrozenFinal({ frozen, weaknesses }: { frozen: Frozen } & Pick<Phases, 'weaknesses'>): ReactNode {
  const [amending, setAmending] = useState(false);
  const run = useAction(() => startRun({ runner: frozen.runner }));
  const actions = (
    <>
      <Button onClick={() => setAmending(true)}>Amend…</Button>
      <Button variant="primary" icon={Play} busy={run.busy} onClick={run.run}>
        Run the final
      </Button>
    </>
  );
  return (
    <Card
      title="Hidden final"
      detail={
        <Badge tone="accent" icon={Lock}>
          Frozen
        </Badge>
      }
      actions={actions}
    >
      <Facts
        items={[
          ['Pins', <CopyableHash short hash={frozen.hash} what="the hash of the pins" />],
          ['Images', `${frozen.images} on the ${frozen.runner} runner`],
          ['Evaluator', `Patchcourt ${frozen.evaluator}`],
          ['Ranking', <a href={href('ranking')}>Edition {frozen.edition}</a>],
        ]}
      />
      {frozen.amendments.map((changes, at) => (
        <Notice key={at}>
          Edition {at + 2}: {changes}
        </Notice>
      ))}
      <OpenWeaknesses weaknesses={weaknesses} />
      {frozen.drift.length > 0 && (
        <Notice tone="warn">Changed since the freeze, and not judged: {frozen.drift.join(' ')}</Notice>
      )}
      {frozen.findings.length > 0 && (
        <Notice tone="warn">
          A check after the freeze disagrees with what is pinned. No verdict has changed, and the ranking is
          provisional. If you amend: {frozen.findings.join(' ')}
        </Notice>
      )}
      {frozen.evaluatorDiffers && (
        <Notice tone="warn">
          This final was frozen by a Patchcourt that may judge differently. Its ranking stays, and nothing more is
          judged until you amend, which judges every team again.
        </Notice>
      )}
      {amending && <AmendDialog frozen={frozen} onClose={() => setAmending(false)} />}
    </Card>
  );
}

export function FinalCard({ phases: { frozen, sets, teams, weaknesses, earlyFreeze } }: { phases: Phases }): ReactNode {
  const freeze = useAction(freezeNow);
  const [isAsking, setAsking] = useState(false);
  if (frozen !== null) return <FrozenFinal frozen={frozen} weaknesses={weaknesses} />;
  const hidden = sets.find(({ set }) => set === 'hidden')?.cases ?? 0;
  const action = (
    <Button icon={Snowflake} busy={freeze.busy} onClick={() => setAsking(true)}>
      Freeze…
    </Button>
  );
  return (
    <Card title="Hidden final" detail="Not begun" actions={action}>
      <p className="muted">
        {freeze.busy
          ? 'Getting every image and running each case that was never run, to pin them. That can take a while.'
          : `Freezing pins ${plural(teams.length, 'entry', 'entries')} and ${plural(hidden, 'hidden case')}, with the public cases, what their checks showed, the images, the rules and the evaluator.`}
      </p>
      {isAsking && (
        <FormDialog
          journalled
          title="Freeze for the final?"
          description="The entries, cases, images and rules are pinned as they are now. Later edits and checks are reported and not judged, unless you amend in the open."
          action={earlyFreeze === null ? 'Freeze' : 'Freeze early'}
          onSubmit={() => Promise.resolve(freeze.run())}
          onClose={() => setAsking(false)}
        >
          {earlyFreeze !== null && <Notice tone="warn">{earlyFreeze}</Notice>}
          <OpenWeaknesses weaknesses={weaknesses} />
        </FormDialog>
      )}
      {hidden === 0 && (
        <Notice>
          With no hidden case, the final ranks the public set. <a href={href('cases')}>Cases</a> &gt; Move puts cases in
          the hidden one.
        </Notice>
      )}
    </Card>
  );
}
