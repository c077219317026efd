import { GitCompare, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useResource } from '../../app/api/resource.ts';
import { Button } from '../../components/controls/button.tsx';
import { Loaded, Notice } from '../../components/layout/states.tsx';
import { formatCount } from '../../components/text/format.ts';
import { DiffViewer } from '../diff/diff-viewer.tsx';
import { logApi } from './api.ts';
import { LogReader, type LogReaderProps } from './log-reader.tsx';

function Comparison({ log, baseline, onClose }: { log: string; baseline: string; onClose: () => void }): ReactNode {
  const comparison = useResource(logApi.compare, { param: { log }, query: { baseline } }, { live: false });
  const back = (
    <Button icon={Undo2} autoFocus onClick={onClose}>
      Back to the log
    </Button>
  );
  return (
    <Loaded resource={comparison} label="Comparing the logs…">
      {({ diff, limitedToRows }) => (
        <div className="fill">
          <Notice action={back}>
            The unpatched build is on the left. Times and temporary names are ignored.
            {limitedToRows !== null &&
              ` Only ${formatCount(limitedToRows)} lines from the first difference are compared.`}
          </Notice>
          <DiffViewer diff={diff} label="Comparison with the unpatched build" bare />
        </div>
      )}
    </Loaded>
  );
}

interface LogViewerProps extends Omit<LogReaderProps, 'actions'> {
  /** The unpatched build's log, to compare with. */
  baseline?: string | null;
}

/** Reads only the rows in view, so that a log of any size opens at once. It opens on its first error. */
export function LogViewer({ baseline, ...reader }: LogViewerProps): ReactNode {
  const [compared, setCompared] = useState<string | null>(null);
  const { log } = reader;
  if (baseline && compared === log)
    return <Comparison log={log} baseline={baseline} onClose={() => setCompared(null)} />;
  const compare = baseline && (
    <Button icon={GitCompare} title="Compare with the unpatched build's log" onClick={() => setCompared(log)}>
      Compare
    </Button>
  );
  return <LogReader key={log} {...reader} actions={compare} />;
}
