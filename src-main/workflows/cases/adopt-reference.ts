import { join } from 'node:path';
import type { Competition } from '../../competition/index.ts';
import { checkSeal, findChild, sealCase } from '../../folder/index.ts';
import { InputError, writeAtomically } from '../../lib/index.ts';
import type { AppliedPatch, Attempt, Verdict } from '../../model/index.ts';
import { caseFolderOf } from './case-file.ts';

export interface AdoptionRequest {
  team: string;
  case: string;
  /** The attempt that the organizer is looking at. It is refused if another attempt counts by now. */
  attempt?: number;
  /** The patch's name. By default the first that passed everything. */
  patch?: string;
  /** Allows the case's own reference to be overwritten. */
  replace?: boolean;
}

export interface Adoption {
  case: string;
  team: string;
  patch: string;
  /** The new reference then counts only after an amendment. */
  frozen: boolean;
}

/** Every team is measured by the reference, so it must have passed everything, with no finding left open. */
function choosePatch(
  { facts }: Attempt,
  verdict: Verdict,
  wanted: string | undefined,
): AppliedPatch & { name: string } {
  const offered = verdict.patches.flatMap((judged, at) => {
    const applied = facts.patches[at]?.applied;
    return applied && judged.name === (wanted ?? judged.name) ? { ...judged, applied } : [];
  });
  const passed = offered.filter(({ failure, label }) =>
    label === null ? failure === null && verdict.outcome === 'success' : label === 'high-quality',
  );
  const chosen = passed.find(({ audit }) => audit === 'pass');
  if (chosen !== undefined) return { ...chosen.applied, name: chosen.name };
  if (passed.length > 0) throw new InputError('The patch has an open finding.', 'Decide the finding in Triage first.');
  const subject = wanted === undefined ? 'patch' : `patch "${wanted}"`;
  throw new InputError(`The team has no ${subject} that passed everything on this case.`, 'Choose one that did.');
}

/** Writes a team's patch into the case's folder as its reference. A seal that was intact stays so. */
export async function adoptReference(competition: Competition, request: AdoptionRequest): Promise<Adoption> {
  const { team, case: id } = request;
  await competition.refresh();
  const folder = caseFolderOf(competition, id);
  const { current, frozen } = await competition.reading();
  const snapshot = await competition.snapshot();
  const at = snapshot.results.findIndex((result) => result.team === team && result.case === id);
  const [result, verdict] = [snapshot.results[at], (await competition.verdicts(snapshot))[at]];
  if (result === undefined || verdict === undefined)
    throw new InputError(`The team "${team}" has no result on ${id}.`, 'Choose a team that was judged on it.');
  if (result.id !== (request.attempt ?? result.id))
    throw new InputError('This attempt is not the one that counts.', "Open the team's latest result.");
  const existing = findChild(folder, 'reference.diff', 'reference.patch');
  if (existing !== null && !request.replace)
    throw new InputError(`The case ${id} has a reference already.`, 'To overwrite it, adopt with --replace.');
  if (current.cases.find((version) => version.id === id)?.hash !== result.caseVersion)
    throw new InputError(`The case ${id} has changed since this patch was judged.`, 'Judge it again first.');
  const { diff, name } = choosePatch(result, verdict, request.patch);
  const { status } = await checkSeal(folder, competition.blobs, false);
  writeAtomically(existing?.path ?? join(folder, 'reference.diff'), competition.blobs.read(diff));
  if (status === 'intact') await sealCase(competition.folder, id);
  await competition.refresh();
  return { case: id, team, patch: name, frozen: frozen !== null };
}
