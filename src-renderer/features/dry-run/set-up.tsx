import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAction } from '../../app/api/action.ts';
import { useResource } from '../../app/api/resource.ts';
import { download } from '../../app/api/transfer.ts';
import { Button } from '../../components/controls/button.tsx';
import { DropZone } from '../../components/controls/drop-zone.tsx';
import { Checkbox, TextInput } from '../../components/controls/fields.tsx';
import { Card } from '../../components/layout/page.tsx';
import { Loaded, Notice, ProblemText } from '../../components/layout/states.tsx';
import { plural } from '../../components/text/format.ts';
import { Name } from '../../components/text/name.tsx';
import { agentsApi } from '../agents/api.ts';
import { EntryWarnings } from '../entries/warnings.tsx';
import { chooseCases, dryRunApi, takeDrop, useChoice } from './store.ts';

function Dropped(): ReactNode {
  const dropped = useChoice((choice) => choice.dropped);
  const pack = useAction((place: string) => download(agentsApi.pack.$post({ json: { place } })));
  if (dropped === null) return null;
  const { place, what, title, problem, warnings, cases, needsCase } = dropped;
  const action = title !== null && (
    <Button icon={Download} busy={pack.busy} onClick={() => pack.run(place.id)}>
      Pack
    </Button>
  );
  return (
    <>
      <Notice tone={problem ? 'bad' : 'good'} action={action}>
        {what} from <strong>{place.name}</strong>
        {title !== null && `: ${title} is well formed`}
        {cases.length > 0 && `, for ${plural(cases.length, 'case')}`}.{' '}
        {needsCase && 'Choose the one case that they are for.'}
        {problem && <ProblemText problem={problem} />}
      </Notice>
      <EntryWarnings warnings={warnings} />
    </>
  );
}

function TrackCases({ track, cases }: { track: string; cases: { id: string; set: string }[] }): ReactNode {
  const chosen = useChoice((choice) => choice.cases);
  const ids = cases.map(({ id }) => id);
  return (
    <div className="stack" role="group" aria-label={track}>
      <Checkbox
        label={<strong>All of {track}</strong>}
        value={ids.every((id) => chosen.has(id))}
        onChange={(value) => chooseCases(ids, value)}
      />
      <div className="checkbox-grid">
        {cases.map(({ id, set }) => (
          <Checkbox
            key={id}
            label={<Name>{set === 'hidden' ? `${id} (hidden)` : id}</Name>}
            value={chosen.has(id)}
            onChange={(value) => chooseCases([id], value)}
          />
        ))}
      </div>
    </div>
  );
}

export function SetUp(): ReactNode {
  const cases = useResource(dryRunApi.cases, {});
  const chosen = useChoice((choice) => choice.cases.size);
  const [filter, setFilter] = useState('');
  const all = cases.data ?? [];
  const shown = all.filter(({ id }) => id.toLowerCase().includes(filter.toLowerCase()));
  const hidden = shown.length < all.length ? `; the filter hides ${all.length - shown.length}` : '';
  return (
    <>
      <Card title="What to try" detail="It goes through the same stages as an entry, and changes no standing">
        <DropZone
          label="Drop an agent or a patch"
          hint="A folder or zip as a team would send it, or a diff for one case."
          pick="file-or-folder"
          onPlace={takeDrop}
        />
        <Dropped />
      </Card>
      <Card
        title="Cases"
        detail={`${chosen} chosen${hidden}`}
        actions={<TextInput aria-label="Filter the cases" placeholder="Filter" value={filter} onChange={setFilter} />}
      >
        <Loaded resource={cases}>
          {() =>
            all.length === 0 ? (
              <p className="muted">There is no case yet. Add one on the Cases screen.</p>
            ) : (
              [...new Set(shown.map(({ track }) => track))].map((track) => (
                <TrackCases key={track} track={track} cases={shown.filter((each) => each.track === track)} />
              ))
            )
          }
        </Loaded>
      </Card>
    </>
  );
}
