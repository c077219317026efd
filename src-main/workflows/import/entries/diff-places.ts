import { matchId } from '../../../folder/index.ts';
import type { ImportJob } from '../plan.ts';

/** Folders whose names are no team's. The last is where the console puts dropped files. */
const HOLDER = /^(patches|entries|patchcourt-upload-\w+)$/i;

/** The folders of a diff from the source's own name down and, last, the diff's name without its extension. */
type Steps = readonly string[];

interface Place {
  team: string | undefined;
  case: string;
}

const isHolder = (name: string | undefined): boolean => name === undefined || HOLDER.test(name);
const withoutHolders = (steps: Steps): string[] => steps.filter((name) => !isHolder(name));
const keyOf = (steps: Steps): string => withoutHolders(steps).join('/');

/**
 * Makes the function that says whose a diff is, and for which case. `t3/x.diff` could be `TEAM/CASE.diff` or
 * `CASE/NAME.diff`. A known case decides that. Where neither name is one, the other diffs of the source decide.
 */
export function diffPlaces(
  all: readonly Steps[],
  job: Pick<ImportJob, 'caseIds' | 'teamIds'>,
): (steps: Steps) => Place {
  const isCase = (name: string | undefined): boolean => name !== undefined && matchId(name, job.caseIds) !== null;
  const teamPaths = all.flatMap((steps) => {
    if (isCase(steps.at(-2))) return [steps.slice(0, -2)];
    return isCase(steps.at(-1)) ? [steps.slice(0, -1)] : [];
  });
  const teamFolders = new Set(teamPaths.map(keyOf));
  const foldersOfTeams = new Set(teamPaths.map((steps) => keyOf(withoutHolders(steps).slice(0, -1))));

  const isNamedAfterCase = (steps: Steps): boolean => {
    const [stem, folder = '', holder = ''] = steps.toReversed();
    if (isCase(folder)) return false;
    // The source's own name comes first, and is a case's only if that case is known.
    if (isCase(stem) || isHolder(folder) || steps.length === 2) return true;
    if (/^patches$/i.test(holder)) return false;
    const above = keyOf(steps.slice(0, -2));
    if (teamFolders.has(keyOf(steps.slice(0, -1)))) return true;
    return !teamFolders.has(above) && (foldersOfTeams.has(above) || matchId(folder, job.teamIds) !== null);
  };

  return (steps) => {
    const [stem = '', folder, holder, bug, subject] = steps.toReversed();
    if (/^patches$/i.test(holder ?? '') && isCase(`${subject}-${bug}`))
      return { team: folder, case: `${subject}-${bug}` };
    const at = steps.length - (isNamedAfterCase(steps) ? 1 : 2);
    return { team: withoutHolders(steps.slice(0, at)).at(-1), case: steps[at] ?? stem };
  };
}
