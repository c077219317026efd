import { create } from 'zustand';
import type { ConsoleEvent, SessionState } from '../../../src-main/api/index.ts';
import type routes from '../../../src-main/api/routes/session.ts';
import type { RunProgress } from '../../../src-main/model/index.ts';
import { toast, toastProblem } from '../../components/dialogs/toast.tsx';
import { client } from '../api/client.ts';
import { forgetAnswers, refetchLive } from '../api/query-client.ts';
import { enabledCommands } from '../commands/commands.ts';
import { navigate } from '../navigation/router.ts';

export const sessionApi = client<typeof routes>('session');

interface Live extends SessionState {
  /** Null while nothing is being judged. */
  progress: RunProgress | null;
  connection: 'opening' | 'open' | 'lost';
}

/** What the main process last said about itself. */
export const useSession = create<Live>(() => ({
  host: 'browser',
  competition: null,
  progress: null,
  connection: 'opening',
}));

function receive(event: ConsoleEvent): void {
  switch (event.kind) {
    case 'changed': {
      const before = useSession.getState();
      const opened = event.state.competition?.folder;
      const isAnother = before.connection !== 'opening' && opened !== before.competition?.folder;
      useSession.setState({ ...event.state, connection: 'open' });
      if (!isAnother) return refetchLive();
      forgetAnswers();
      return navigate(opened ? 'overview' : 'start');
    }
    case 'progress':
      return useSession.setState({ progress: event.progress });
    case 'finished':
      return toast(event.message);
    case 'problem':
      return toastProblem(event.problem);
    case 'command':
      return enabledCommands()
        .find(({ id }) => id === event.id)
        ?.run();
  }
}

export function followSession(): void {
  const source = new EventSource(sessionApi.events.$url());
  source.onmessage = (message: MessageEvent<string>) => receive(JSON.parse(message.data) as ConsoleEvent);
  // The page is told the progress anew if it connects again.
  source.onerror = () => useSession.setState({ connection: 'lost', progress: null });
}
