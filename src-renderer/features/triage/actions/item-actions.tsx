import { CircleSlash, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Item, Ruling } from '../../../../src-main/workflows/triage/index.ts';
import { perform } from '../../../app/api/action.ts';
import { useCommands, type ConsoleCommand } from '../../../app/commands/commands.ts';
import { useBlind } from '../../../app/session/blind.ts';
import { startRerun } from '../../../app/session/judging.ts';
import { Button } from '../../../components/controls/button.tsx';
import { Toolbar } from '../../../components/layout/page.tsx';
import { Keys } from '../../../components/text/keys.tsx';
import { ask } from '../store.ts';

const VERBS: { verb: Ruling | 'rerun'; title: string; key: string }[] = [
  { verb: 'clear', title: 'Clear', key: '1' },
  { verb: 'accept', title: 'Accept', key: '1' },
  { verb: 'uphold', title: 'Uphold', key: '2' },
  { verb: 'rerun', title: 'Rerun', key: '3' },
  { verb: 'defer', title: 'Defer', key: '4' },
];

function takes(item: Item, verb: Ruling | 'rerun'): boolean {
  if (item.kind === 'weakness') return verb === 'accept' || verb === 'defer';
  if (verb === 'accept') return false;
  return verb === 'rerun' ? item.kind !== 'similarity' : item.kind !== 'fault' && item.state !== 'info';
}

/** `shown` bounds a bulk action, so that it never reaches what a filter hides. */
export function ItemActions({ item, shown }: { item: Item; shown: readonly Item[] }): ReactNode {
  const blind = useBlind();
  const alike = shown.filter(({ kind, rule }) => kind === item.kind && rule === item.rule);
  const act = (verb: Ruling | 'rerun', bulk: boolean): void => {
    if (verb !== 'rerun') return ask({ kind: 'rule', ruling: verb, item, alike, bulk });
    perform(() => startRerun({ items: (bulk ? alike : [item]).map(({ id }) => id), blind }));
  };
  const verbs = VERBS.filter(({ verb }) => takes(item, verb));
  const { entry } = item;
  useCommands(
    verbs.flatMap(({ verb, title, key }): ConsoleCommand[] => [
      { id: `triage.${verb}`, title: `${title} this item`, keys: [key], run: () => act(verb, false) },
      {
        id: `triage.${verb}-all`,
        title: `${title} all that are shown of this rule`,
        keys: [`a ${key}`],
        run: () => act(verb, true),
      },
    ]),
  );
  if (verbs.length === 0) return <hr className="triage-rule" />;
  return (
    <Toolbar>
      {verbs.map(({ verb, title, key }) => (
        <Button key={verb} aria-label={title} aria-keyshortcuts={key} onClick={() => act(verb, false)}>
          {title}
          <Keys keys={key} />
        </Button>
      ))}
      {item.kind === 'weakness' && (
        <Button icon={CircleSlash} onClick={() => ask({ kind: 'void' })}>
          Void the case…
        </Button>
      )}
      {alike.length > 1 && (
        <span className="muted triage-hint">
          <Keys keys="a" /> before the digit takes all {alike.length} of this rule
        </span>
      )}
      <span className="spacer" />
      {entry && (
        <Button icon={Undo2} onClick={() => ask({ kind: 'undo', entries: [entry.id] })}>
          Undo…
        </Button>
      )}
    </Toolbar>
  );
}
