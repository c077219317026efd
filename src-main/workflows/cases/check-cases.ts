import { calibrate, calibrationChanges, caseHealth, evidenceOfCase, type CaseHealth } from '../../calibration/index.ts';
import { checkSelection, withSession, type Competition, type EngineOptions } from '../../competition/index.ts';
import { readCase, scopeOfCases, sealCase, withoutSeal } from '../../folder/index.ts';
import { attemptFailureOf, type Selection, type Session } from '../../judge/index.ts';
import { compareNatural, describeProblem, settleAll } from '../../lib/index.ts';
import type {
  Calibration,
  CaseEvidence,
  CaseVersion,
  Failure,
  NativeCompilers,
  Qualification,
  Rules,
} from '../../model/index.ts';
import { withFreezeLock, type Store } from '../../store/index.ts';
import { retrying } from '../../trial/index.ts';
import { caseFolderOf } from './case-file.ts';

export const DEFAULT_TRIES = 3;

export interface CheckRequest extends EngineOptions, Pick<Selection, 'tracks' | 'cases'> {
  tries?: number;
  /** Forgets what earlier checks and runs showed. */
  rerun?: boolean;
  /** Writes checksums.sha256 for each case that has no problem. */
  seal?: boolean;
  onChecked?: (check: CaseCheck, total: number) => void;
}

interface NativeCompilersCheck {
  used: boolean;
  /** Why they are not used, or what they leave to emulation. */
  notes: string[];
  /** The case's files that gave the same code both ways. */
  samples: string[];
}

export interface CaseCheck extends CaseHealth {
  case: string;
  ok: boolean;
  sealed: boolean;
  /** Null if the case could not be run. */
  qualification: Qualification | null;
  /** What repairs can be compared with. Null if the case could not be run. */
  evidence: CaseEvidence | null;
  /** Null if the case emulates no build, or could not be run. */
  native_compilers: NativeCompilersCheck | null;
}

type Examination = CaseHealth & Pick<Calibration, 'qualification' | 'nativeCompilers'> & { evidence?: CaseEvidence };

function describeProof(proof: NativeCompilers): NativeCompilersCheck {
  if ('image' in proof) return { used: true, notes: proof.exceptions, samples: proof.samples };
  const where = proof.differsOn === undefined ? [] : [`That file is ${proof.differsOn}.`];
  return { used: false, notes: [proof.whyNot, ...where], samples: [] };
}

/** After a freeze, how what the check found differs from the calibration that the standings use. */
function compareWithPinned({ pins, calibrations }: Store, version: CaseVersion, found: Calibration): Failure[] {
  const isPinned = pins.standing()?.roster.cases.some(({ hash }) => hash === version.hash) === true;
  const pinned = isPinned ? calibrations.official(version.hash) : null;
  const changes = pinned === null ? [] : calibrationChanges(pinned, found);
  if (changes.length === 0) return [];
  const { runner } = found.venue;
  const amend = runner === pins.standing()?.runner ? 'amend' : `amend --runner ${runner}`;
  const message = `The final is frozen, so this check changes no verdict. With \`${amend}\`, ${changes.join(', and ')}.`;
  return [{ reason: 'differs-from-pinned', message }];
}

async function examine(
  session: Session,
  rules: Rules,
  request: CheckRequest,
  version: CaseVersion,
  priority: number,
): Promise<Examination> {
  // Frozen rules go first, so that what this finds can be compared with what is pinned.
  const track = [...session.rules.tracks, ...rules.tracks].find(({ id }) => id === version.settings.track);
  if (track === undefined) throw new Error(`The case ${version.id} was read with a track that does not exist.`);
  try {
    const prepared = await session.prepare(version, track, priority);
    const wanted = { tries: request.tries ?? DEFAULT_TRIES, official: true, rerun: request.rerun, isCheck: true };
    const calibration = await session.inSlot(
      { kind: 'calibration', case: version.id, team: null },
      { priority },
      (context) => retrying(context, () => calibrate(context, prepared, wanted)),
    );
    const { problems, warnings } = caseHealth(session.store.blobs, version, track, calibration);
    return {
      problems,
      warnings: [...compareWithPinned(session.store, version, calibration), ...warnings],
      qualification: calibration.qualification,
      evidence: evidenceOfCase(version, calibration),
      nativeCompilers: prepared.image.emulated ? calibration.nativeCompilers : undefined,
    };
  } catch (error) {
    const { reason, message } = attemptFailureOf(error, session.signal);
    return { problems: [{ reason, message }], warnings: [] };
  }
}

/** It was stopped before anything was known about the case. */
export function isUnchecked({ problems }: CaseHealth): boolean {
  return problems.some(({ reason }) => reason === 'cancelled');
}

const CHANGED_MEANWHILE = {
  reason: 'changed-meanwhile' as const,
  message: 'The case was changed while it was being checked. Check it again.',
};

/** A seal vouches for the files that were checked, and for no later ones. */
async function sealIfUnchanged(
  competition: Competition,
  rules: Rules,
  { id, hash, tests }: CaseVersion,
): Promise<boolean> {
  const context = { id, rules, root: competition.folder, isKit: tests.private === null };
  const now = await readCase(caseFolderOf(competition, id), context, competition.blobs);
  if ('problem' in now || withoutSeal(now).hash !== hash) return false;
  await sealCase(competition.folder, id);
  return true;
}

async function checkSelected(competition: Competition, request: CheckRequest): Promise<CaseCheck[]> {
  competition.markFolderChanged();
  const view = competition.about(scopeOfCases(request));
  // Also after a freeze: it is the folder that gets sealed, and that an amendment takes in.
  const roster = (await view.reading()).current;
  checkSelection(roster, request);
  const { cases: versions, brokenCases: broken } = roster;
  const checks: CaseCheck[] = [];
  const report = (
    id: string,
    { qualification, evidence, nativeCompilers, ...health }: Examination,
    sealed: boolean,
  ): void => {
    const check = {
      case: id,
      ok: health.problems.length === 0,
      ...health,
      sealed,
      qualification: qualification ?? null,
      evidence: evidence ?? null,
      native_compilers: nativeCompilers === undefined ? null : describeProof(nativeCompilers),
    };
    checks.push(check);
    request.onChecked?.(check, versions.length + broken.length);
  };
  for (const { id, problem } of broken) {
    report(id, { problems: [{ reason: 'broken-case', message: describeProblem(problem) }], warnings: [] }, false);
  }
  const checkOne = async (session: Session, version: CaseVersion, priority: number): Promise<void> => {
    // Sealing is how an organizer accepts a changed case.
    const subject = request.seal ? withoutSeal(version) : version;
    const health = await examine(session, roster.rules, request, subject, priority);
    const isSealable = request.seal === true && health.problems.length === 0;
    const seals = isSealable && (await sealIfUnchanged(competition, roster.rules, subject));
    if (isSealable && !seals) health.problems.push(CHANGED_MEANWHILE);
    report(version.id, health, seals || version.seal.status === 'intact');
  };
  if (versions.length > 0) {
    await withSession(competition, { ...request, view }, (session) =>
      settleAll(versions.map((version, at) => checkOne(session, version, at))),
    );
  }
  if (request.seal) competition.markFolderChanged();
  return checks.sort((a, b) => compareNatural(a.case, b.case));
}

/** Whether each case is well formed, fails as it stands and passes with its reference. After a freeze it only reports. */
export function checkCases(competition: Competition, request: CheckRequest = {}): Promise<CaseCheck[]> {
  return withFreezeLock(competition.store.folder, 'checking', request, () => checkSelected(competition, request));
}
