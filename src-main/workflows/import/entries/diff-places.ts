import { matchId } from '../../../folder/index.ts';
import { InputError } from '../../../lib/index.ts';
import type { ImportJob } from '../plan.ts';

/** Folders whose names are no team's. The last is where the console puts dropped files. */
const HOLDER = /^(patches|entries|patchcourt-upload-\w+)$/i;

/** The folders of a diff from the source's own name down and, last, the diff's name without its extension. */
type Steps = readonly string[];

interface Place {
  team: string | undefined;
  /** As the source names it, without the prefix. */
  case: string;
}

const isHolder = (name: string | undefined): boolean => name === undefined || HOLDER.test(name);
const withoutHolders = (steps: Steps): string[] => steps.filter((name) => !isHolder(name));
const keyOf = (steps: Steps): string => withoutHolders(steps).join('/');

/** The task that a path names if it is `SUBJECT/BUG/patches/TOOL/NAME`. */
function taskOf(steps: Steps): string | null {
  const [, , holder = '', bug, subject] = steps.toReversed();
  return subject !== undefined && /^patches$/i.test(holder) ? `${subject}-${bug}` : null;
}

const benchmarkOf = (steps: Steps): string => steps.slice(0, -5).join('/');

/** Read as `TEAM/patches/CASE/`, the path of a tool's diff would make a team of the bug's id and a case of the tool. */
function checkPrefix(task: string, caseIds: readonly string[]): void {
  const prefixes = caseIds.filter((id) => id.endsWith(task)).map((id) => `"${id.slice(0, -task.length)}"`);
  if (prefixes.length === 0) return;
  throw new InputError(
    `Its case seems to have been imported with the prefix ${prefixes.join(' or ')}.`,
    'Give this import the same prefix.',
  );
}

/** Folders inside the source stand above the team's or the bug's folder. A zip's wrapping folder does not count. */
function hasSubjectFolder(steps: Steps): boolean {
  return !steps.slice(-5, -3).some(isHolder) && new Set(withoutHolders(steps.slice(0, -4))).size > 1;
}

/**
 * Makes the function that says whose a diff is, and for which case. `t3/x.diff` could be `TEAM/CASE.diff` or
 * `CASE/NAME.diff`. A known case decides that. Where neither name is one, the other diffs of the source decide.
 * The function throws for a diff whose case is known only under another prefix, or whose team would be a guess.
 */
export function diffPlaces(
  all: readonly Steps[],
  { caseIds, teamIds, prefix = '' }: Pick<ImportJob, 'caseIds' | 'teamIds' | 'prefix'>,
): (steps: Steps) => Place {
  const isCase = (name: string | undefined): boolean => name !== undefined && matchId(prefix + name, caseIds) !== null;
  const teamPaths = all.flatMap((steps) => {
    if (isCase(steps.at(-2))) return [steps.slice(0, -2)];
    return isCase(steps.at(-1)) ? [steps.slice(0, -1)] : [];
  });
  const teamFolders = new Set(teamPaths.map(keyOf));
  const foldersOfTeams = new Set(teamPaths.map((steps) => keyOf(withoutHolders(steps).slice(0, -1))));
  const isOfKnownTask = (steps: Steps): boolean => {
    const task = taskOf(steps);
    return task !== null && (isCase(task) || caseIds.some((id) => id.endsWith(task)));
  };
  const benchmarks = new Set(all.filter(isOfKnownTask).map(benchmarkOf));

  const isNamedAfterCase = (steps: Steps): boolean => {
    const [stem, folder = '', holder = ''] = steps.toReversed();
    if (isCase(folder)) return false;
    // The source's own name comes first, and is a case's only if that case is known.
    if (isCase(stem) || isHolder(folder) || steps.length === 2) return true;
    if (/^patches$/i.test(holder)) return false;
    const above = keyOf(steps.slice(0, -2));
    if (teamFolders.has(keyOf(steps.slice(0, -1)))) return true;
    return !teamFolders.has(above) && (foldersOfTeams.has(above) || matchId(folder, teamIds) !== null);
  };

  /** With no known case, `A/B/patches/C/` could be the team B on the case C, or the tool C on the task A-B. */
  const checkTeam = (steps: Steps): void => {
    const [, folder = '', , above = ''] = steps.toReversed();
    if (matchId(above, teamIds) !== null || foldersOfTeams.has(keyOf(steps.slice(0, -4)))) return;
    if (!hasSubjectFolder(steps) && matchId(folder, teamIds) === null) return;
    throw new InputError(
      'Its path could be SUBJECT/BUG_ID/patches/TOOL or TEAM/patches/CASE, and names no known case either way.',
      'Import the cases first.',
    );
  };

  return (steps) => {
    const [stem = '', folder] = steps.toReversed();
    const task = taskOf(steps);
    if (task !== null && isCase(task)) return { team: folder, case: task };
    if (task !== null && !isCase(folder) && !isCase(stem)) {
      checkPrefix(task, caseIds);
      // Beside known tasks, this is a task that was skipped or still waits for its clone.
      if (benchmarks.has(benchmarkOf(steps))) return { team: folder, case: task };
      checkTeam(steps);
    }
    const at = steps.length - (isNamedAfterCase(steps) ? 1 : 2);
    return { team: withoutHolders(steps.slice(0, at)).at(-1), case: steps[at] ?? stem };
  };
}
