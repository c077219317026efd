import { LoaderCircle } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { WorkTime } from '../../../src-main/api/index.ts';
import { Notice } from '../../components/layout/states.tsx';
import { formatSeconds } from '../../components/text/format.ts';

/** A check or a search has no result until it ends, so this notice names the work and shows how long it has run. */
export function WorkNotice({ startedMs, searchSeconds }: WorkTime): ReactNode {
  const [nowMs, setNowMs] = useState(startedMs);
  useEffect(() => {
    const timer = setInterval(() => setNowMs(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.floor((nowMs - startedMs) / 1000);
  const elapsed = seconds > 0 && (
    <span className="muted figure">{seconds < 60 ? `${seconds} s` : formatSeconds(seconds)} so far</span>
  );
  return (
    <Notice tone="accent" icon={LoaderCircle} action={elapsed}>
      {searchSeconds === null
        ? 'Running each test on the reference, and then on the surviving patches.'
        : `Building the patches, searching for up to ${searchSeconds} s, and then checking what was found.`}
    </Notice>
  );
}
