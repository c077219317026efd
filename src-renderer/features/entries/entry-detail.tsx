import { Pencil, Play, Trash2, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { EntryVersion, Tree } from '../../../src-main/model/index.ts';
import type { EntryDetails } from '../../../src-main/workflows/entries/index.ts';
import { perform } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { setParams, useParams } from '../../app/navigation/router.ts';
import { startRun } from '../../app/session/judging.ts';
import { Button, IconButton } from '../../components/controls/button.tsx';
import { Facts, Toolbar } from '../../components/layout/page.tsx';
import { Loaded, Notice, ProblemNotice, ProblemText } from '../../components/layout/states.tsx';
import { Tabs, type Tab } from '../../components/layout/tabs.tsx';
import { Badge } from '../../components/text/badge.tsx';
import { MISSING } from '../../components/text/format.ts';
import { FileBrowser } from '../../viewers/file-browser.tsx';
import { ResultTable } from '../run/result-table.tsx';
import { entriesApi } from './api.ts';
import { EditDetails } from './edit-details.tsx';
import { removeEntry } from './removed.tsx';

function About({ entry: { settings, tracks, hash, submission, warnings } }: { entry: EntryVersion }): ReactNode {
  const facts: [string, ReactNode][] = [
    ['Name', settings.name ?? MISSING],
    ['Members', settings.members.join(', ') || MISSING],
    ['Tracks', tracks.join(', ') || MISSING],
    ['Version', <code>{submission.kind === 'agent' ? submission.version : hash}</code>],
    ...Object.entries(settings.disclosures).map(([name, text]): [string, ReactNode] => [`Disclosed: ${name}`, text]),
  ];
  return (
    <div className="scroll" tabIndex={0}>
      <div className="stack padded">
        <Facts items={facts} />
        {warnings.map((warning, index) => (
          <Notice key={index} tone="warn">
            <ProblemText problem={warning} />
          </Notice>
        ))}
      </div>
    </div>
  );
}

function ChangeButtons({ team }: { team: string }): ReactNode {
  const [details, setDetails] = useState<EntryDetails | null>(null);
  const edit = async (): Promise<void> => setDetails(await call(entriesApi.details.$get({ query: { team } })));
  return (
    <>
      <Button icon={Pencil} onClick={() => perform(edit)}>
        Edit…
      </Button>
      <IconButton icon={Trash2} label="Remove the entry…" onClick={() => perform(() => removeEntry(team))} />
      {details && <EditDetails team={team} details={details} onClose={() => setDetails(null)} />}
    </>
  );
}

function Detail({ entry, files, frozen }: { entry: EntryVersion; files: Tree; frozen: boolean }): ReactNode {
  const { tab } = useParams();
  const { team, tracks, submission, warnings } = entry;
  const close = (): void => setParams({ team: null });
  const tabs: Tab[] = [
    { id: 'results', title: 'Results', content: <ResultTable of={{ team }} /> },
    ...(files.length === 0
      ? []
      : [
          {
            id: 'files',
            title: submission.kind === 'agent' ? 'Agent' : 'Patches',
            count: files.length,
            content: <FileBrowser tree={files} label="Submitted files" />,
          },
        ]),
    { id: 'about', title: 'About', content: <About entry={entry} /> },
  ];
  useCommands([
    { id: 'entry.close', title: 'Close this entry', keys: ['Escape'], run: close },
    ...tabs.map(({ id, title }, at) => ({
      id: `entry.${id}`,
      title: `Show the tab ${title}`,
      keys: [`Mod+${at + 1}`],
      run: () => setParams({ tab: id }),
    })),
  ]);
  return (
    <>
      <Toolbar>
        <h2 className="truncate">{team}</h2>
        {tracks.map((track) => (
          <Badge key={track}>{track}</Badge>
        ))}
        <span className="spacer" />
        {!frozen && <ChangeButtons team={team} />}
        <Button icon={Play} onClick={() => perform(() => startRun({ teams: [team] }))}>
          Judge
        </Button>
        <IconButton icon={X} label="Close the entry" onClick={close} />
      </Toolbar>
      {submission.kind === 'broken' && <ProblemNotice problem={submission.problem} />}
      {warnings[0] && tab !== 'about' && (
        <Notice tone="warn">
          <ProblemText problem={warnings[0]} /> {warnings.length > 1 && `About lists all ${warnings.length} warnings.`}
        </Notice>
      )}
      <Tabs label="Parts of the entry" tabs={tabs} value={tab} onChange={(chosen) => setParams({ tab: chosen })} />
    </>
  );
}

export function EntryDetail({ team }: { team: string }): ReactNode {
  const view = useResource(entriesApi.view, { query: { team } });
  return <Loaded resource={view}>{(data) => <Detail key={team} {...data} />}</Loaded>;
}
