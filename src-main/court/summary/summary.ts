import type { Caveat } from '../../model/snapshot.ts';
import type { CaseSet, Scoring } from '../../model/vocabulary.ts';
import { reportSnapshot, type Report } from '../../scoring/report.ts';
import { chosenSet } from '../../scoring/scoresheet.ts';
import type { Docket } from '../docket.ts';
import { listResults } from '../list-results.ts';
import { listNeeds } from './needs.ts';
import { tabulate, type ResultTable } from './result-table.ts';
import { tallyBy, type Tally } from './tallies.ts';

/** What the screens show of all the results at once. Nothing is exported, decided or judged from it. */
export interface Summary {
  name: string;
  tracks: { id: string; scoring: Scoring }[];
  caseCount: number;
  hasHiddenSet: boolean;
  /** The one that is ranked unless another is asked for. */
  set: CaseSet;
  reports: Record<CaseSet, Report>;
  needs: Caveat[];
  results: ResultTable;
  tallies: Record<'team' | 'case', Map<string, Tally>>;
}

export async function summarize(docket: Docket): Promise<Summary> {
  const [roster, snapshot] = [await docket.roster(), await docket.snapshot()];
  const verdicts = await docket.verdicts(snapshot);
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
