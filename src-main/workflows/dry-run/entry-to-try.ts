import { basename } from 'node:path';
import { readAgentAt } from '../../agent/index.ts';
import { checkSelection, type Competition } from '../../competition/index.ts';
import {
  CaseNotNamed,
  OUTLINE,
  readLinkedDiffs,
  refuseBroken,
  unpackEntry,
  warningsForSender,
  withDraft,
  type SentEntry,
} from '../../folder/index.ts';
import { compareNatural, InputError, type Problem } from '../../lib/index.ts';
import type { OfferedPatch, Roster, Submission } from '../../model/index.ts';

export interface EntryToTry {
  submission: Submission;
  /** What intake would say of it, such as a misspelt case. */
  entryWarnings: Problem[];
}

type Patches = Extract<Submission, { kind: 'patches' }>;

/** Reads it as intake would, and keeps only its blobs. A link, for which intake refuses a folder, is only a warning. */
export async function readSent(competition: Competition, roster: Roster, sent: SentEntry): Promise<EntryToTry> {
  const links: Problem[] = [];
  const readLink: SentEntry['readLink'] = (link) => {
    const cause = 'This is a symbolic link, so the folder would be refused as an entry.';
    links.push({ file: link.path, line: null, cause, cure: 'Put a copy in its place.' });
    return readLinkedDiffs(link);
  };
  return withDraft(competition.folder, async (draft) => {
    const context = { ...roster, team: 'dry-run', root: draft };
    const entry = await unpackEntry({ ...sent, readLink }, context, competition.blobs);
    refuseBroken(entry);
    // An agent keeps its links, so that its check names them and it never runs with a file missing.
    const keepsLinks = links.length > 0 && entry.submission.kind === 'agent';
    const submission = keepsLinks ? await readAgentAt(sent.path, competition.blobs) : entry.submission;
    return { submission, entryWarnings: [...links, ...warningsForSender(entry, roster)] };
  });
}

/** Two diffs of one case that have one name are told apart by the path that brought the second. */
function joinPatches(parts: readonly { path: string; submission: Submission }[]): Patches {
  const byCase = new Map<string, Patches['cases'][number]>();
  for (const { path, submission } of parts) {
    if (submission.kind !== 'patches') throw new InputError('An agent is tried alone.', 'Try one at a time.');
    for (const offered of submission.cases) {
      const { patches, problem } = byCase.get(offered.case) ?? { patches: [], problem: null };
      const renamed = offered.patches.map(({ name, blob }): OfferedPatch => {
        if (!patches.some((patch) => patch.name === name)) return { name, blob };
        return { name: basename(path) === name ? path : `${path}/${name}`, blob };
      });
      const all = [...patches, ...renamed].sort((a, b) => compareNatural(a.name, b.name));
      byCase.set(offered.case, { case: offered.case, patches: all, problem: problem ?? offered.problem });
    }
  }
  return { kind: 'patches', cases: [...byCase.values()] };
}

/** An agent, or patches from one or more paths. Diffs that name no case are for the one case in `cases`. */
export async function readEntryToTry(
  competition: Competition,
  { paths, cases, isAgent }: { paths: readonly string[]; cases: readonly string[]; isAgent?: boolean },
): Promise<EntryToTry> {
  const roster = await competition.about(OUTLINE).roster();
  checkSelection(roster, { cases });
  const parts: (EntryToTry & { path: string })[] = [];
  for (const path of paths) {
    const sent = { path, case: cases.length === 1 ? cases[0] : undefined, isAgent };
    const read = await readSent(competition, roster, sent).catch((error: unknown) => {
      if (!(error instanceof CaseNotNamed)) throw error;
      throw new InputError(error.problem.cause, 'Try it on one case, or name it CASE.diff.', error.problem);
    });
    parts.push({ path, ...read });
  }
  const entryWarnings = parts.flatMap((part) => part.entryWarnings);
  return { submission: parts.length === 1 && parts[0] ? parts[0].submission : joinPatches(parts), entryWarnings };
}
