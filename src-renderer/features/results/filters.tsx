import { ListChecks, SearchX, X } from 'lucide-react';
import { use, type ReactNode } from 'react';
import { CASE_SETS, LABELS, OUTCOMES } from '../../../src-main/model/browser.ts';
import { useResource } from '../../app/api/resource.ts';
import { href, setParams, useParams } from '../../app/navigation/router.ts';
import { useSession } from '../../app/session/session.ts';
import { Button } from '../../components/controls/button.tsx';
import { Segmented } from '../../components/controls/fields.tsx';
import { FilterBar, FilterSelect } from '../../components/controls/filter-bar.tsx';
import { Empty } from '../../components/layout/states.tsx';
import { STATUS_BADGES } from '../../components/text/badge.tsx';
import { Checking } from '../../components/text/checking.tsx';
import { api, changeView, FILTER_NAMES, ShownTrack, useFilter, type Filter } from './store.ts';

const STATUS_OPTIONS = [
  { value: 'solved', label: 'Solved' },
  ...[...OUTCOMES, ...LABELS, 'pending' as const, 'void' as const].map((value) => ({
    value,
    label: STATUS_BADGES[value].word,
  })),
  { value: 'stale', label: 'Out of date' },
];

const AUDIT_OPTIONS = [
  { value: 'pass', label: 'Audit passed' },
  { value: 'review', label: 'Needs review' },
  { value: 'reject', label: 'Rejected' },
];

/** Filters that only a link from another screen sets. */
const LINKED_FILTERS = [
  ['case', 'Case'],
  ['arch', 'Architecture'],
  ['tag', 'Tag'],
] as const;

/** A view of one track stays on that track. */
function useClearFilters(): () => void {
  const track = use(ShownTrack);
  const names = FILTER_NAMES.filter((name) => name !== 'track' || track === undefined);
  return () => setParams(Object.fromEntries(names.map((name) => [name, null])));
}

export function TrackChoice(): ReactNode {
  const [shown, { track }] = [use(ShownTrack), useParams()];
  const all = useSession((session) => session.competition?.tracks) ?? [];
  const withResults = useResource(api.choices, {}).data?.tracks ?? [];
  if (shown === undefined) {
    const options = all.map(({ id }) => id);
    return <FilterSelect label="Track" options={options} value={track} onChange={(id) => changeView({ track: id })} />;
  }
  const options = withResults.map(({ id }) => ({ value: id, label: id }));
  const show = (id: string): void => changeView({ track: id, from: null });
  return <Segmented label="Track" options={options} value={shown} onChange={show} />;
}

export function Filters({
  shown = 0,
  total = 0,
  checking,
}: {
  shown?: number;
  total?: number;
  checking?: boolean;
}): ReactNode {
  const filter = useFilter();
  const [track, clearFilters] = [use(ShownTrack), useClearFilters()];
  const choices = useResource(api.choices, {}).data;
  const ofTrack = choices?.tracks.find(({ id }) => id === track)?.results;
  const bind = (name: keyof Filter): { value: string | undefined; onChange: (value: string) => void } => ({
    value: filter[name],
    onChange: (value) => changeView({ [name]: value }),
  });
  return (
    <FilterBar
      noun="result"
      text={filter.text ?? ''}
      onText={bind('text').onChange}
      shown={shown}
      total={ofTrack ?? total}
      onClear={clearFilters}
    >
      <TrackChoice />
      <FilterSelect label="Team" options={choices?.teams ?? []} {...bind('team')} />
      <FilterSelect label="Status" options={STATUS_OPTIONS} {...bind('status')} />
      <FilterSelect label="Audit" options={AUDIT_OPTIONS} {...bind('audit')} />
      {(choices?.hasHiddenSet === true || filter.set !== undefined) && (
        <FilterSelect label="Set" options={CASE_SETS} {...bind('set')} />
      )}
      {LINKED_FILTERS.map(
        ([name, title]) =>
          filter[name] !== undefined && (
            <Button key={name} icon={X} title="Remove this filter" onClick={() => setParams({ [name]: null })}>
              {title}: {filter[name]}
            </Button>
          ),
      )}
      <Checking when={checking} />
    </FilterBar>
  );
}

export function NoResults({ total }: { total: number }): ReactNode {
  const clearFilters = useClearFilters();
  return total > 0 ? (
    <Empty icon={SearchX} title="No result matches" action={<Button onClick={clearFilters}>Clear the filters</Button>}>
      Loosen a filter, or clear them all.
    </Empty>
  ) : (
    <Empty icon={ListChecks} title="There is nothing to judge yet">
      Results appear once a track has <a href={href('cases')}>a case</a> and <a href={href('entries')}>an entry</a>.
    </Empty>
  );
}
