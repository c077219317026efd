import { ListChecks, Lock, LockOpen, PackageOpen, Plus, Sparkles, Swords } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Board } from '../../../src-main/workflows/rebuttal/index.ts';
import { perform } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { useResource } from '../../app/api/resource.ts';
import { useCommands } from '../../app/commands/commands.ts';
import type { Screen } from '../../app/navigation/screen.ts';
import { Button } from '../../components/controls/button.tsx';
import { Page } from '../../components/layout/page.tsx';
import { Empty, Loaded } from '../../components/layout/states.tsx';
import { Badge } from '../../components/text/badge.tsx';
import { plural } from '../../components/text/format.ts';
import { AddTests } from './add-tests.tsx';
import { api, checkTests } from './api.ts';
import { Curation } from './curation.tsx';
import { MotionDialog, type Pending } from './motion-dialog.tsx';
import { PacketDialog } from './packet-dialog.tsx';
import { SuggestDialog } from './suggest-dialog.tsx';
import { WorkNotice } from './work-notice.tsx';
import './rebuttal.css';

function Body({ board }: { board: Board }): ReactNode {
  if (board.cases.some(({ tests }) => tests.length > 0)) return <Curation board={board} />;
  return board.tracks.length === 0 ? (
    <Empty icon={Swords} title="No track has a rebuttal">
      A patch-quality track has one, unless it is set to None on the Rules screen.
    </Empty>
  ) : (
    <Empty icon={Swords} title="No test has been proposed">
      Send the teams a packet, and add the tests that they send back. Suggest looks for some itself.
    </Empty>
  );
}

function Rebuttal(): ReactNode {
  const board = useResource(api.board, { query: { brief: 'true' } });
  const [dialog, setDialog] = useState<'add' | 'suggest' | 'packet' | Pending | null>(null);
  const { tracks = [], cases = [], teams = [], working = null, workTime } = board.data ?? {};
  const open = tracks.filter(({ closedBy }) => closedBy === null).map(({ id }) => id);
  const openCases = cases.filter(({ track, takesTests }) => takesTests && open.includes(track ?? ''));
  const tests = cases.flatMap((each) => each.tests);
  const waiting = tests.filter(
    ({ status, cells }) => status === 'unchecked' || (status === 'valid' && cells.includes(null)),
  ).length;
  const undecided = openCases
    .flatMap((each) => each.tests)
    .filter(({ status, ruling }) => ruling === null && (status === 'valid' || status === 'unchecked'));
  const isClosed = tracks.length > 0 && open.length === 0;
  const closing: Pending = isClosed
    ? { action: 'reopen', ids: tracks.map(({ id }) => id), tests: [] }
    : { action: 'close', ids: open, tests: undecided };
  const dismiss = (): void => setDialog(null);

  const actions = [
    {
      id: 'rebuttal.packet',
      word: 'Packet',
      title: 'Export the packet',
      icon: PackageOpen,
      enabled: tracks.length > 0,
      run: () => setDialog('packet'),
    },
    {
      id: 'rebuttal.add',
      word: 'Add tests',
      title: 'Add tests',
      keys: ['n'],
      icon: Plus,
      enabled: open.length > 0,
      run: () => setDialog('add'),
    },
    {
      id: 'rebuttal.suggest',
      word: 'Suggest',
      title: 'Suggest tests',
      icon: Sparkles,
      enabled: open.length > 0 && working === null,
      run: () => setDialog('suggest'),
    },
    {
      id: 'rebuttal.close',
      word: isClosed ? 'Reopen' : 'Close',
      title: `${isClosed ? 'Reopen' : 'Close'} the rebuttal`,
      icon: isClosed ? LockOpen : Lock,
      enabled: tracks.length > 0,
      run: () => setDialog(closing),
    },
    working === null
      ? {
          id: 'rebuttal.check',
          word: waiting > 0 ? `Check ${plural(waiting, 'test')}` : 'Check',
          title: 'Check the tests',
          keys: ['c'],
          icon: ListChecks,
          enabled: waiting > 0,
          run: () => perform(checkTests),
        }
      : {
          id: 'rebuttal.stop',
          word: 'Stop',
          title: 'Stop checking or searching',
          enabled: true,
          run: () => perform(() => call(api.stop.$post())),
        },
  ];
  useCommands(actions.map(({ word, icon, ...command }) => command));

  const detail = isClosed ? <Badge icon={Lock}>Closed</Badge> : undecided.length > 0 && `${undecided.length} to decide`;
  const buttons = actions.map(({ id, word, icon, enabled, run }) => (
    <Button
      key={id}
      icon={icon}
      variant={id === 'rebuttal.check' && enabled ? 'primary' : 'default'}
      disabled={!enabled}
      onClick={run}
    >
      {word}
    </Button>
  ));
  return (
    <Page title="Rebuttal" detail={detail} actions={buttons}>
      {workTime && <WorkNotice {...workTime} />}
      <Loaded resource={board}>{(data) => <Body board={data} />}</Loaded>
      {dialog === 'add' && <AddTests teams={teams} cases={openCases.map(({ id }) => id)} onClose={dismiss} />}
      {dialog === 'suggest' && <SuggestDialog cases={openCases.map(({ id }) => id)} onClose={dismiss} />}
      {dialog === 'packet' && <PacketDialog onClose={dismiss} />}
      {dialog !== null && typeof dialog === 'object' && (
        <MotionDialog pending={dialog} onDecided={dismiss} onClose={dismiss} />
      )}
    </Page>
  );
}

export default {
  id: 'rebuttal',
  title: 'Rebuttal',
  icon: Swords,
  component: Rebuttal,
  sidebar: { group: 'Review', order: 20, key: 'b' },
} satisfies Screen;
