import { BadgeCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Place } from '../../../src-main/api/index.ts';
import type { Verification } from '../../../src-main/export/index.ts';
import type { TrackRanking } from '../../../src-main/scoring/index.ts';
import { usePostedResource } from '../../app/api/resource.ts';
import { DropZone } from '../../components/controls/drop-zone.tsx';
import { Field, TextInput } from '../../components/controls/fields.tsx';
import { Dialog } from '../../components/dialogs/dialog.tsx';
import { Card, Facts } from '../../components/layout/page.tsx';
import { Loading, Notice, ProblemNotice } from '../../components/layout/states.tsx';
import { formatScore } from '../../components/ranking/standing.tsx';
import { PlainTable } from '../../components/tables/plain-table.tsx';
import { MISSING } from '../../components/text/format.ts';
import { CopyableHash } from '../../components/text/hash.tsx';
import { api } from './api.ts';

function Recomputed({ track: { id, rows, scoring, provisional } }: { track: TrackRanking }): ReactNode {
  return (
    <Card title={`Track ${id}`} detail={provisional && 'Provisional'} flush>
      <PlainTable
        label={`Recomputed ranking of ${id}`}
        rows={rows}
        rowKey={({ team }) => team}
        columns={[
          { title: 'Rank', width: 52, cell: ({ rank }) => rank ?? MISSING },
          { title: 'Team', cell: ({ team, name }) => name ?? team },
          { title: 'Score', align: 'right', cell: ({ score }) => formatScore(scoring, score) },
        ]}
      />
    </Card>
  );
}

function Finding({ verification: { ok, hash, problems, ranking } }: { verification: Verification }): ReactNode {
  const tracks = ok ? (ranking?.tracks ?? []) : [];
  return (
    <>
      {ok ? (
        <Notice tone="good" icon={BadgeCheck}>
          Verified: the facts, the rules and the journal give this ranking.
        </Notice>
      ) : (
        <Notice tone="bad">
          <strong>The bundle does not verify.</strong>
          {problems.map((problem, at) => (
            <p key={at}>{problem}</p>
          ))}
        </Notice>
      )}
      <Facts items={[['SHA-256', <CopyableHash hash={hash} what="the bundle's hash" />]]} />
      {tracks.length > 0 && (
        <div className="columns">
          {tracks.map((track) => (
            <Recomputed key={track.id} track={track} />
          ))}
        </div>
      )}
    </>
  );
}

export function VerifyDialog({ bundle, onClose }: { bundle: Place | null; onClose: () => void }): ReactNode {
  const [place, setPlace] = useState(bundle);
  const [published, setPublished] = useState('');
  const json = { place: place?.id ?? '', hash: published.trim() || undefined };
  const answer = usePostedResource(api.verify, place && { json }, { live: false });
  const description =
    bundle === null
      ? 'Recomputes a ranking from its sealed bundle. Nothing is built or written.'
      : 'Publish its SHA-256 beside it, so that anyone can tell it from an altered one.';
  return (
    <Dialog
      wide
      title={bundle === null ? 'Verify a bundle' : 'The exported bundle'}
      description={description}
      onClose={onClose}
    >
      {bundle === null && (
        <>
          <DropZone label={place?.name ?? 'Drop a bundle'} pick="file" accept=".zip" onPlace={setPlace} />
          <Field
            label="Published SHA-256"
            hint="Or its line from sha256sum. Only this shows that nobody has altered the bundle and sealed it anew."
          >
            <TextInput className="mono" placeholder="Optional" value={published} onChange={setPublished} />
          </Field>
        </>
      )}
      {answer.loading && <Loading label="Recomputing the ranking…" />}
      <ProblemNotice problem={answer.problem} />
      {answer.data && <Finding verification={answer.data} />}
    </Dialog>
  );
}
