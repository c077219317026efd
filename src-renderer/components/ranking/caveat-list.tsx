import { ChevronRight, CircleAlert, Clock, Eye, Wrench, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Caveat } from '../../../src-main/model/index.ts';
import { href } from '../../app/navigation/router.ts';
import { Badge, type Tone } from '../text/badge.tsx';
import { inScreenWords } from '../text/screen-words.ts';

interface Lead {
  tone: Tone;
  icon: LucideIcon;
  title: string;
  href: string;
}

const RESULT_STATUSES = new Map([
  ['unjudged', 'pending'],
  ['cancelled', 'cancelled'],
  ['stale', 'stale'],
]);

/** Where the organizer can see a caveat's rows, or settle it. */
function leadOf({ code, track, team, case: caseId }: Caveat, set: string | undefined): Lead {
  const waiting = { tone: 'neutral', icon: Clock } as const;
  const wrong = { tone: 'warn', icon: CircleAlert } as const;
  const status = RESULT_STATUSES.get(code);
  const results = { title: 'Results', href: href('results', { view: 'list', track, team, case: caseId, set, status }) };
  const triage = (q?: string): Pick<Lead, 'title' | 'href'> => ({
    title: 'Triage',
    href: href('triage', { track, q }),
  });
  if (code === 'organizer-fault') return { tone: 'fault', icon: Wrench, ...triage('organizer fault') };
  if (code.startsWith('weakness:')) return { ...wrong, ...triage(code.slice('weakness:'.length) || 'weak case') };
  if (status !== undefined) return { ...waiting, ...results };
  if (code === 'open-appeal') return { ...waiting, title: 'Triage', href: href('triage', { q: 'appeal' }) };
  if (code === 'appeals-window') return { ...waiting, title: 'Phases', href: href('phases') };
  if (code === 'undecided-review') return { tone: 'warn', icon: Eye, ...triage() };
  if (code === 'awaited-tests' || code.startsWith('rebuttal'))
    return { ...waiting, title: 'Rebuttal', href: href('rebuttal') };
  if (code === 'awaited-reruns')
    return { ...waiting, title: 'Results', href: href('results', { view: 'list', track, set }) };
  if (code === 'not-reproducible') return { ...wrong, ...triage('verdict-changed') };
  if (code.endsWith('-case')) return { ...wrong, title: 'Case', href: href('cases', { case: caseId }) };
  if (code.endsWith('-entry') || code === 'missing-disclosure')
    return { ...wrong, title: 'Entry', href: href('entries', { team }) };
  return { ...wrong, ...results };
}

interface CaveatListProps {
  caveats: Caveat[];
  /** The set that the counts are of. */
  set?: string;
  showTracks?: boolean;
}

export function CaveatList({ caveats, set, showTracks = false }: CaveatListProps): ReactNode {
  return (
    <ul className="item-list">
      {caveats.map((caveat, index) => {
        const { tone, icon: Icon, title, href: target } = leadOf(caveat, caveat.track === undefined ? undefined : set);
        return (
          <li key={index} data-tone={tone}>
            <Icon className="toned" />
            <span className="spacer">{inScreenWords(caveat.message)}</span>
            {showTracks && caveat.track !== undefined && <Badge>{caveat.track}</Badge>}
            <a className="item-link" href={target}>
              {title}
              <ChevronRight />
            </a>
          </li>
        );
      })}
    </ul>
  );
}
