import type { CaseSet, Caveat, Scoring } from '../../model/index.ts';
import { chosenSet, reportSnapshot, type Report } from '../../scoring/index.ts';
import type { CompetitionView } from '../competition-view.ts';
import { listResults } from '../results/list-results.ts';
import { tabulate, type ResultTable } from '../results/result-table.ts';
import { tallyBy, type Tally } from '../results/tallies.ts';
import { listNeeds } from './needs.ts';

/** What the screens show of all the results at once. Nothing is exported, decided or judged from it. */
export interface Summary {
  name: string;
  tracks: { id: string; scoring: Scoring }[];
  caseCount: number;
  hasHiddenSet: boolean;
  /** The set that is ranked by default. */
  set: CaseSet;
  reports: Record<CaseSet, Report>;
  needs: Caveat[];
  results: ResultTable;
  tallies: Record<'team' | 'case', Map<string, Tally>>;
}

export async function summarize(competitionView: CompetitionView): Promise<Summary> {
  const [roster, snapshot] = [await competitionView.roster(), await competitionView.snapshot()];
  const verdicts = await competitionView.verdicts(snapshot);
  const set = chosenSet(snapshot, {});
  const reports = {
    public: reportSnapshot(snapshot, { set: 'public' }),
    hidden: reportSnapshot(snapshot, { set: 'hidden' }),
  };
  return {
    name: snapshot.rules.name,
    tracks: snapshot.rules.tracks.map(({ id, scoring }) => ({ id, scoring })),
    caseCount: snapshot.cases.length,
    hasHiddenSet: snapshot.cases.some((item) => item.set === 'hidden'),
    set,
    reports,
    needs: listNeeds(roster, snapshot, verdicts, reports[set]),
    results: tabulate(snapshot, listResults(snapshot, verdicts)),
    tallies: { team: tallyBy(verdicts, 'team'), case: tallyBy(verdicts, 'case') },
  };
}
