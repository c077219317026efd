import { runnerFailure, type ReportedTest } from './reported-test.ts';
import { TapPlans } from './tap-plans.ts';
import { readTapResult } from './tap-result.ts';

const PLAN = /^(\d+)\.\.(\d+)\s*(?:#|$)/;
// eslint-disable-next-line no-control-regex
const COLOUR = /\x1b\[[\d;]*[mK]/g;
const MOST_DEPTH = 80;

interface TapOptions {
  isPlanRequired: boolean;
  /** Reading stops once there are more tests than this. */
  most: number;
}

type Entry = ReportedTest & { depth: number };

/** Names the subtests at the end of `entries` after their parent. A parent that is skipped or to do excuses them. */
function adopt(entries: Entry[], parent: Entry): void {
  for (let at = entries.length - 1, child = entries[at]; child && child.depth > parent.depth; child = entries[--at]) {
    child.id = `${parent.id} > ${child.id}`;
    child.depth = parent.depth;
    if (parent.status === 'skipped') child.status = 'skipped';
  }
}

function readLines(lines: readonly string[], options: TapOptions, onlyNumbered: boolean): [Entry[], ReportedTest[]] {
  const entries: Entry[] = [];
  const levels = new Map<number, TapPlans>();
  const problems: ReportedTest[] = [];
  // Buffered subtests follow their parent, between braces. The code under test may print braces too.
  const openParents = new Map<number, Entry>();
  const endLevelsBelow = (depth: number): void => {
    for (const [deeper, plans] of levels) {
      if (deeper <= depth) continue;
      plans.endStream();
      for (const problem of plans.problems) problems.push(runnerFailure('plan', problem));
      levels.delete(deeper);
    }
  };
  const plansAt = (depth: number): TapPlans => {
    endLevelsBelow(depth);
    const plans = levels.get(depth) ?? new TapPlans(options.isPlanRequired && depth === 0);
    levels.set(depth, plans);
    return plans;
  };
  let yamlDepth: number | null = null;
  for (const whole of lines) {
    const line = whole.slice(0, 2000).trim();
    const depth = whole.length - whole.trimStart().length;
    const last = entries.at(-1);
    const plan = PLAN.exec(line);
    if (yamlDepth !== null && line !== '' && depth < yamlDepth) yamlDepth = null;
    if (yamlDepth !== null) {
      if (line === '...' && depth === yamlDepth) yamlDepth = null;
      else if (last?.status === 'failed') last.detail += `${whole.slice(yamlDepth)}\n`;
    } else if (line === '---' && last !== undefined && depth > last.depth) yamlDepth = depth;
    else if (/^bail out!/i.test(line)) return [entries, [runnerFailure('bailOut', line)]];
    else if (depth > MOST_DEPTH) continue;
    else if (plan !== null) plansAt(depth).addPlan(Number(plan[1]), Number(plan[2]));
    else if (line === '{' && last?.depth === depth) openParents.set(depth, last);
    else if (line === '}') {
      const parent = openParents.get(depth);
      openParents.delete(depth);
      if (parent === undefined || parent === last) continue;
      parent.id = parent.id.replace(/ ?\{$/, '');
      adopt(entries, parent);
    } else {
      const result = readTapResult(line, entries.length + 1);
      if (result === null || (onlyNumbered && result.number === null && result.test.status === 'passed')) continue;
      const entry = { ...result.test, depth };
      plansAt(depth).addResult(result.number);
      adopt(entries, entry);
      if (line.endsWith('{')) openParents.set(depth, entry);
      else openParents.delete(depth);
      if (entries.push(entry) > options.most) break;
    }
  }
  endLevelsBelow(-1);
  return [entries, problems];
}

/** Subtests are indented, and their id is `parent > child`. A broken plan and `Bail out!` are failed tests. */
export function parseTap(text: string, options: TapOptions): ReportedTest[] {
  const lines = text.replace(COLOUR, '').split(/\r?\n/);
  let [entries, problems] = readLines(lines, options, false);
  if (problems.length > 0 && entries.length <= options.most) {
    // If the numbered tests fulfil the plan, an `ok` with no number was printed by the code under test.
    const [numbered, left] = readLines(lines, options, true);
    if (numbered.length > 0 && left.length === 0) [entries, problems] = [numbered, left];
  }
  return [...entries.map(({ depth, ...test }) => test), ...problems];
}
