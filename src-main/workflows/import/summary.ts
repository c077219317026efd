import { groupBy, listSome, plural } from '../../lib/index.ts';
import type { ImportReport } from './run-import.ts';

/** One sentence on what an import did, or would do. */
export function summarizeImport({ items, skipped }: ImportReport, dryRun: boolean): string {
  const created = items.filter(({ action }) => action === 'create');
  const patches = created.filter(({ team }) => team !== null);
  const files = patches.reduce((sum, item) => sum + item.files, 0);
  const teams = new Set(patches.map(({ team }) => team)).size;
  const added = [
    ...(created.length > patches.length ? [plural(created.length - patches.length, 'case')] : []),
    ...(files > 0 ? [`${plural(files, 'patch', 'patches')} of ${plural(teams, 'team')}`] : []),
  ];
  const others = [
    [items.filter(({ action }) => action === 'unchanged').length, 'there already'],
    [items.filter(({ action }) => action === 'kept').length, 'different here and kept'],
    [items.filter(({ action }) => action === 'waiting').length, 'waiting for their source'],
    [skipped.length, 'skipped'],
  ] as const;
  const rest = others.filter(([count]) => count > 0).map(([count, words]) => `; ${count} ${words}`);
  return `${dryRun ? 'Would import' : 'Imported'} ${added.join(' and ') || 'nothing'}${rest.join('')}.`;
}

const MOST_NAMED = 3;

/** One row for each reason, such as `a, b, c and 97 more`. */
export function groupSkipped({ skipped }: ImportReport): ImportReport['skipped'] {
  return [...groupBy(skipped, ({ reason }) => reason)].map(([reason, alike]) => {
    const names = alike.map(({ name }) => name);
    return { name: listSome(names, MOST_NAMED), reason };
  });
}

/** Why an import came to nothing, or null if it added or found something. A plan may hold only cases that wait. */
export function findFailure({ items, skipped }: ImportReport, dryRun: boolean): ImportReport['skipped'][number] | null {
  if (items.some(({ action }) => dryRun || action !== 'waiting')) return null;
  const [waiting] = items;
  return skipped[0] ?? (waiting ? { name: waiting.target, reason: waiting.notes.join(' ') } : null);
}
