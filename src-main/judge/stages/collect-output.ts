import type { AgentRun } from '../../agent/index.ts';
import { readJson, scoringOf, type Blobs, type Failure, type KeptFiles } from '../../model/index.ts';
import type { AttemptDraft, Stage } from './stage.ts';

const NAMES_SHOWN = 10;

interface Offering {
  patches: AttemptDraft['offered'];
  /** Every diff, of which `names` may hold only the first. */
  diffs: { names: string[]; count: number };
}

function offeringOf(patches: AttemptDraft['offered']): Offering {
  return { patches, diffs: { names: patches.map(({ name }) => name), count: patches.length } };
}

/** How an agent that ended normally broke the output contract, if it did. */
function breachOf({ output: { result, patches, worktree } }: AgentRun): Failure | null {
  if (result?.status === 'broken') return { reason: 'broken-result', message: result.message };
  if (patches.length > 0 || worktree === null || result?.status === 'no_fix') return null;
  if ('why' in worktree) return { reason: 'broken-output', message: `The work tree gives no patch. ${worktree.why}` };
  const message = 'The agent changed the work tree, but wrote no output/agent-result.json.';
  return result === null ? { reason: 'broken-result', message } : null;
}

/** If the agent wrote diffs, they are its patches. Otherwise its changes to the work tree are. */
function offeringOfAgent(
  { output }: AgentRun,
  draft: AttemptDraft,
  keepsPatchesOfFailedAgent: boolean,
  note: (text: string) => void,
): Offering {
  const { result, patches, worktree } = output;
  const foundNone = result?.status === 'no_fix';
  if (!keepsPatchesOfFailedAgent && (draft.mishap !== null || foundNone)) return offeringOf([]);
  if (patches.length > 0) {
    if (worktree !== null) note('The agent wrote diffs, so its changes to the work tree are left out.');
    return output;
  }
  if (worktree === null || 'why' in worktree) return offeringOf([]);
  if (foundNone) note('The agent said that it found no fix, so its changes to the work tree are left out.');
  return offeringOf(foundNone ? [] : [{ ...worktree, fromWorktree: true }]);
}

/** What a tool left among its patches that is not taken for one, which it would otherwise lose without a word. */
function strayPatches(blobs: Blobs, { keptFiles }: AgentRun): string[] {
  const files = keptFiles === undefined ? [] : (readJson(blobs, keptFiles) as KeptFiles).files;
  const names = files.flatMap(({ path }) => /^\/output\/patches\/([^.].*)$/s.exec(path)?.[1] ?? []);
  return names.filter((name) => !/^[^/]+\.(diff|patch)$/i.test(name));
}

export const collectOutput: Stage = ({ store, pair: { offer, track } }, draft, say) => {
  const run = draft.agentRun;
  if (draft.venue === null || (offer.kind === 'agent' && run === null)) return 'skipped';
  const note = (text: string): void => {
    draft.notes.push(text);
    say(text);
  };
  const breach = run?.failure === null ? breachOf(run) : null;
  if (breach !== null) draft.mishap = { kind: 'invalid-output', ...breach };
  else if (run?.output.result) say(`The agent reports ${run.output.result.status}. ${run.output.result.message}`);
  const { keepsPatchesOfFailedAgent, patchesPerCase: most } = scoringOf(track);
  const { patches, diffs } = run
    ? offeringOfAgent(run, draft, keepsPatchesOfFailedAgent, note)
    : offeringOf(offer.kind === 'patches' ? offer.patches : []);
  draft.offered = patches.slice(0, most);
  for (const { name, blob } of draft.offered) say(`Took ${name} (${blob})`);
  if (diffs.count > most) {
    const unnamed = diffs.count - most - NAMES_SHOWN;
    const names = `${diffs.names.slice(most, most + NAMES_SHOWN).join(', ')}${unnamed > 0 ? ` and ${unnamed} more` : ''}`;
    note(
      `Only the first ${most === 1 ? 'patch by name counts' : `${most} patches by name count`}; left out: ${names}.`,
    );
  }
  const strays = run ? strayPatches(store.blobs, run).slice(0, NAMES_SHOWN) : [];
  if (strays.length > 0)
    note(`Only *.diff and *.patch directly in /output/patches count; left out: ${strays.join(', ')}.`);
  if (patches.length === 0 && draft.mishap === null) say('The entry offers no repair.');
  return breach ?? 'passed';
};
