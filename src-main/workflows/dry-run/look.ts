import { checkAgent, openAgent } from '../../agent/index.ts';
import type { Competition } from '../../competition/index.ts';
import { CaseNotNamed, OUTLINE } from '../../folder/index.ts';
import { InputError, type Problem } from '../../lib/index.ts';
import { readSent } from './entry-to-try.ts';

/** What the Dry run screen says of a drop before it is tried. */
export interface Look {
  what: 'Agent' | 'Patches' | 'Files';
  /** A well-formed agent's name and version. */
  title: string | null;
  problem: Problem | null;
  warnings: Problem[];
  /** The cases that it has patches for. */
  cases: string[];
  /** Its diffs name no case, so exactly one must be chosen. */
  needsCase: boolean;
}

const NOTHING = { title: null, problem: null, warnings: [], cases: [], needsCase: false };

export async function lookAtEntry(competition: Competition, path: string): Promise<Look> {
  try {
    const roster = await competition.about(OUTLINE).roster();
    const { submission, entryWarnings: warnings } = await readSent(competition, roster, { path });
    if (submission.kind !== 'agent') {
      const cases = submission.kind === 'patches' ? submission.cases.map((offered) => offered.case) : [];
      return { ...NOTHING, what: 'Patches', warnings, cases };
    }
    const problem = checkAgent(competition.blobs, submission.files);
    const agent = problem === null ? openAgent(competition.blobs, submission.files) : null;
    return { ...NOTHING, what: 'Agent', title: agent && `${agent.name} ${agent.version}`, problem, warnings };
  } catch (error) {
    if (error instanceof CaseNotNamed) return { ...NOTHING, what: 'Patches', needsCase: true };
    if (error instanceof InputError) return { ...NOTHING, what: 'Files', problem: error.problem };
    throw error;
  }
}
