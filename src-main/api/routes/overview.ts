import { countJudged, countStale } from '../../competition/index.ts';
import { summaryCacheOf, router } from '../routing.ts';

export default router().get('/summary', async (c) => {
  const { summary, checking } = await summaryCacheOf(c).latest();
  const { reports, set, caseCount, results, hasHiddenSet, needs } = summary;
  return c.json({
    ranking: reports[set],
    judged: countJudged(results, set),
    stale: countStale(results, set),
    cases: caseCount,
    teams: results.teams.length,
    hasHiddenSet,
    needs,
    checking,
  });
});
