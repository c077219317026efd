import { Download, Trophy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Place } from '../../../src-main/api/index.ts';
import { CASE_SETS, isMostlyFaults } from '../../../src-main/model/browser.ts';
import { useAction } from '../../app/api/action.ts';
import { useResource } from '../../app/api/resource.ts';
import { download } from '../../app/api/transfer.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { setParams, useParams } from '../../app/navigation/router.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { Button } from '../../components/controls/button.tsx';
import { Segmented } from '../../components/controls/fields.tsx';
import { Page } from '../../components/layout/page.tsx';
import { Loaded } from '../../components/layout/states.tsx';
import { Tabs } from '../../components/layout/tabs.tsx';
import { Checking } from '../../components/text/checking.tsx';
import { humanize } from '../../components/text/format.ts';
import { api } from './api.ts';
import { ExportDialog } from './export-dialog.tsx';
import { TrackPage } from './track-page.tsx';
import { VerifyDialog } from './verify-dialog.tsx';
import './ranking.css';

const SET_OPTIONS = CASE_SETS.map((value) => ({ value, label: `${humanize(value)} set` }));

function Ranking(): ReactNode {
  const params = useParams();
  const wanted = CASE_SETS.find((set) => set === params.set);
  const ranking = useResource(api.report, { query: wanted ? { set: wanted } : {} });
  const report = ranking.data?.report;
  const [isExporting, setExporting] = useState(false);
  const [verifying, setVerifying] = useState<{ bundle: Place | null } | null>(null);
  const verify = (): void => setVerifying({ bundle: null });
  const exportCsv = useAction(() =>
    download(api.export.$post({ json: { format: 'csv', scope: 'public', anonymous: false, set: report?.set } })),
  );
  const shownTrack = params.track ?? report?.tracks.find((track) => !isMostlyFaults(track))?.id;
  const turn = (step: number) => (): void => {
    const ids = report?.tracks.map(({ id }) => id) ?? [];
    setParams({ track: ids.at((Math.max(0, ids.indexOf(shownTrack ?? '')) + step) % ids.length) });
  };
  useCommands([
    { id: 'ranking.export', title: 'Export the ranking…', menu: 'File', keys: ['e'], run: () => setExporting(true) },
    { id: 'ranking.verify', title: 'Verify a bundle…', menu: 'File', run: verify },
    { id: 'ranking.next', title: 'Next track', keys: ['j'], run: turn(1) },
    { id: 'ranking.previous', title: 'Previous track', keys: ['k'], run: turn(-1) },
  ]);
  const actions = (
    <>
      {report && ranking.data?.hasHiddenSet && (
        <Segmented label="Set" options={SET_OPTIONS} value={report.set} onChange={(set) => setParams({ set })} />
      )}
      <Button onClick={verify}>Verify…</Button>
      <Button onClick={() => setExporting(true)}>Export…</Button>
      <Button variant="primary" icon={Download} busy={exportCsv.busy} onClick={() => exportCsv.run()}>
        Export CSV
      </Button>
    </>
  );
  return (
    <Page title="Ranking" detail={<Checking when={ranking.data?.checking} />} actions={actions}>
      <Loaded resource={ranking}>
        {({ report: { tracks, set }, hasHiddenSet }) => (
          <Tabs
            label="Tracks"
            value={shownTrack}
            onChange={(track) => setParams({ track })}
            tabs={tracks.map((track) => ({
              id: track.id,
              title: [track.group ?? [], track.name ?? track.id].flat().join(' / '),
              count: track.rows.length,
              content: <TrackPage track={track} tracks={tracks} set={hasHiddenSet ? set : undefined} />,
            }))}
          />
        )}
      </Loaded>
      {isExporting && report && (
        <ExportDialog
          report={report}
          onBundle={(bundle) => setVerifying({ bundle })}
          onClose={() => setExporting(false)}
        />
      )}
      {verifying && <VerifyDialog {...verifying} onClose={() => setVerifying(null)} />}
    </Page>
  );
}

export default {
  id: 'ranking',
  title: 'Ranking',
  icon: Trophy,
  component: Ranking,
  sidebar: { group: 'Judge', order: 30, key: 'k' },
} satisfies Screen;
