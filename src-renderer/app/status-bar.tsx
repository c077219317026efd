import { ArrowLeft, ArrowRight, Folder, Keyboard, LoaderCircle, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunProgress } from '../../src-main/model/index.ts';
import { IconButton } from '../components/controls/button.tsx';
import { useJuror } from '../components/dialogs/reviewer.tsx';
import { ProgressBar } from '../components/layout/page.tsx';
import { href } from './navigation/router.ts';
import { useBlind } from './session/blind.ts';
import { describeActivity, describeProgress } from './session/progress-text.ts';
import { useSession } from './session/session.ts';
import { chooseTheme, useTheme } from './theme/theme.ts';

function Progress({ progress }: { progress: RunProgress }): ReactNode {
  const { done, total, activities } = progress;
  const latest = useBlind() ? undefined : activities.map(describeActivity).at(-1);
  return (
    <>
      <LoaderCircle className="spin" />
      <a className="quiet-link figure" href={href('overview')}>
        {describeProgress(progress)}
      </a>
      <ProgressBar label="Progress of the run" done={done} total={total} />
      {latest && (
        <span className="truncate">
          {latest.subject} – {latest.doing}
        </span>
      )}
    </>
  );
}

export function StatusBar({ onHelp }: { onHelp: () => void }): ReactNode {
  const progress = useSession((session) => session.progress);
  const folder = useSession((session) => session.competition?.folder);
  const juror = useJuror();
  const other = useTheme(({ theme }) => (theme === 'dark' ? 'light' : 'dark'));
  return (
    <footer className="status-bar">
      <IconButton icon={ArrowLeft} label="Back" onClick={() => history.back()} />
      <IconButton icon={ArrowRight} label="Forward" onClick={() => history.forward()} />
      <div className="row spacer">
        {progress ? (
          <Progress progress={progress} />
        ) : (
          <>
            <Folder />
            <span className="truncate" title={folder}>
              {folder?.split(/[\\/]/).at(-1) ?? 'No competition is open'}
            </span>
          </>
        )}
      </div>
      {juror && <span>{juror.readOnly ? `${juror.name}, read-only` : `Reviewing as ${juror.name}`}</span>}
      <IconButton
        icon={other === 'dark' ? Moon : Sun}
        label={`Switch to the ${other} theme`}
        onClick={() => chooseTheme(other)}
      />
      <IconButton icon={Keyboard} label="Keyboard shortcuts" onClick={onHelp} />
    </footer>
  );
}
