import { Check, CircleDashed, Equal, Hourglass, Lock, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { href } from '../../app/navigation/router.ts';
import { Button } from '../../components/controls/button.tsx';
import { Notice } from '../../components/layout/states.tsx';
import { Badge, type BadgeStyle } from '../../components/text/badge.tsx';
import { plural } from '../../components/text/format.ts';
import { CloneList } from './clone-list.tsx';
import type { ShownImport } from './store.ts';

const PAGE_ROWS = 200;

const BADGES = {
  skipped: { tone: 'warn', icon: CircleDashed, word: 'Skipped' },
  kept: { tone: 'accent', icon: Lock, word: 'Kept' },
  waiting: { tone: 'warn', icon: Hourglass, word: 'Waiting' },
  create: { tone: 'good', icon: Plus, word: 'New' },
  created: { tone: 'good', icon: Check, word: 'Imported' },
  unchanged: { tone: 'neutral', icon: Equal, word: 'There already' },
} satisfies Record<string, BadgeStyle>;

interface Row {
  badge: BadgeStyle;
  name: string;
  link: string | null;
  files: number | null;
  notes: string[];
}

/** What needs the organizer's eye comes first. */
function rowsOf({ items, skippedByReason, dryRun }: ShownImport): Row[] {
  const planned = items.map(({ action, target, team, files, notes, case: id }) => {
    const link = team === null ? href('cases', { case: id }) : href('entries', { team });
    const badge = BADGES[action === 'create' && !dryRun ? 'created' : action];
    const isThere = badge !== BADGES.create && badge !== BADGES.waiting;
    return { badge, name: target, link: isThere ? link : null, files: action === 'waiting' ? null : files, notes };
  });
  return [
    ...skippedByReason.map(({ name, reason }) => ({
      badge: BADGES.skipped,
      name,
      link: null,
      files: null,
      notes: [reason],
    })),
    ...planned.filter(({ notes }) => notes.length > 0),
    ...planned.filter(({ notes }) => notes.length === 0),
  ];
}

export function ReportList({ report }: { report: ShownImport }): ReactNode {
  const [shown, setShown] = useState(PAGE_ROWS);
  const rows = rowsOf(report);
  return (
    <div className="scroll" role="region" aria-label="Folders of the import" tabIndex={0}>
      {report.notes && (
        <div className="padded">
          <Notice>{report.notes.join(' ')}</Notice>
        </div>
      )}
      {report.clones && (
        <div className="padded">
          <CloneList clones={report.clones} />
        </div>
      )}
      <ul className="import-rows">
        {rows.slice(0, shown).map(({ badge: { word, ...badge }, name, link, files, notes }, index) => (
          <li key={index}>
            <span>
              <Badge {...badge}>{word}</Badge>
            </span>
            <div>
              {link === null ? name : <a href={link}>{name}</a>}
              {notes.map((note) => (
                <p key={note} className="muted">
                  {note}
                </p>
              ))}
            </div>
            <span className="muted figure">{files !== null && plural(files, 'file')}</span>
          </li>
        ))}
      </ul>
      {rows.length > shown && (
        <div className="row padded muted">
          {rows.length - shown} more rows <Button onClick={() => setShown(shown + 5 * PAGE_ROWS)}>Show more</Button>
        </div>
      )}
    </div>
  );
}
