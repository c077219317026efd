import { checkSelection, type Competition } from '../../competition/index.ts';
import { scopeOfCases } from '../../folder/index.ts';
import { InputError } from '../../lib/index.ts';
import type { Attempt, CaseVersion, PatchFacts } from '../../model/index.ts';
import { attemptLogs, calibrationLogs, hasFailed, type StoredLog } from './stored-logs.ts';

export interface LogRequest {
  case: string;
  /** Without a team, the logs are the calibration's. */
  team?: string;
  patch?: string;
  attempt?: number;
}

export interface FoundLogs {
  logs: StoredLog[];
  /** The log that is printed unless another is asked for. */
  usual: StoredLog | undefined;
  /** What the audit found. A finding about a build is in no log, and may be why the result failed. */
  findings?: string[];
}

function firstNamed(logs: StoredLog[], ...names: string[]): StoredLog | undefined {
  return names.flatMap((name) => logs.filter((log) => log.name === name))[0];
}

async function findAttempt(competition: Competition, team: string, request: LogRequest): Promise<Attempt> {
  const { attempts } = competition.store;
  const { case: caseId, attempt: id } = request;
  const attempt = id === undefined ? attempts.selectedFor(team, caseId) : attempts.byId(id);
  if (attempt?.team === team && attempt.case === caseId) return attempt;
  checkSelection(await competition.roster(), { teams: [team], cases: [caseId] });
  const ids = attempts.history(team, caseId).map((each) => each.id);
  throw new InputError(
    `${team} has no ${id === undefined ? 'result' : `attempt ${id}`} on ${caseId}.`,
    ids.length === 0 ? 'Judge it with `patchcourt run`.' : `Give --attempt one of: ${ids.join(', ')}.`,
  );
}

/** By default the first patch that failed when it was run, or else the first that was built. */
function findPatch({ facts: { patches } }: Attempt, name: string | undefined): PatchFacts | undefined {
  if (name === undefined) return patches.find(hasFailed) ?? patches.find(({ build }) => build !== null);
  const patch = patches.find((each) => each.name === name);
  if (patch !== undefined) return patch;
  const names = patches.map((each) => each.name).join(', ');
  throw new InputError(
    `This result has no patch "${name}".`,
    names === '' ? 'Leave --patch out.' : `It has: ${names}.`,
  );
}

async function logsOfResult(competition: Competition, team: string, request: LogRequest): Promise<FoundLogs> {
  const attempt = await findAttempt(competition, team, request);
  const patch = findPatch(attempt, request.patch);
  const logs = attemptLogs(competition.blobs, attempt, patch);
  const failedStage = attempt.facts.stages.find(({ status }) => status === 'failed')?.name;
  // A stage may have failed for another patch than the one that was asked for.
  const ofPatch = patch?.build ? (hasFailed(patch) ? 'run-build' : 'build') : 'apply-and-audit';
  const first = request.patch === undefined ? failedStage : ofPatch;
  const usual = firstNamed(logs, first ?? 'build', 'build', 'invoke-agent', 'collect-output') ?? logs[0];
  const findings = attempt.facts.patches.flatMap(({ name, findings: own }) =>
    name === (request.patch ?? name) ? own.map(({ rule, message }) => `${name}: ${rule}: ${message}`) : [],
  );
  return { logs, usual, findings };
}

function recordedLog({ failureLog }: CaseVersion): StoredLog[] {
  if (failureLog === null) return [];
  const about = "the case's failure.log";
  return [
    { name: 'recorded', about, failed: true, parts: () => [{ title: about, blob: failureLog.blob, isSupplied: true }] },
  ];
}

/** What the last `check` or `run` found. After a freeze, the logs that the final rests on may be others. */
async function logsOfCase(competition: Competition, request: LogRequest): Promise<FoundLogs> {
  if (request.patch !== undefined || request.attempt !== undefined)
    throw new InputError("A patch and an attempt belong to a team's result.", 'Name the team with --team.');
  const { blobs, store } = competition;
  const selection = { cases: [request.case] };
  const { current, roster } = await competition.about(scopeOfCases(selection)).reading();
  const [present, judged] = [current, roster].map(({ cases }) => cases.find(({ id }) => id === request.case));
  const version = present ?? judged;
  if (version === undefined) {
    checkSelection(current, selection);
    throw new InputError(`The case ${request.case} cannot be read.`, '`patchcourt check` says why.');
  }
  const frozen = judged && store.calibrations.pinned(judged.hash)?.calibration;
  const latest = store.calibrations.sinceFreeze(version.hash)?.calibration ?? store.calibrations.official(version.hash);
  const own = latest === null ? [] : calibrationLogs(blobs, latest);
  const ofFinal = (frozen && frozen !== latest ? calibrationLogs(blobs, frozen) : []).map((log) => ({
    ...log,
    name: `frozen-${log.name}`,
    about: `${log.about}, as it was frozen`,
  }));
  const failedReference = own.find(({ name, failed }) => failed && /^reference(-\d+)?$/.test(name));
  return { logs: [...own, ...ofFinal, ...recordedLog(version)], usual: failedReference ?? own[0] ?? ofFinal[0] };
}

export function findLogs(competition: Competition, request: LogRequest): Promise<FoundLogs> {
  return request.team === undefined
    ? logsOfCase(competition, request)
    : logsOfResult(competition, request.team, request);
}

export function chooseLog({ logs, usual }: FoundLogs, name: string | undefined): StoredLog {
  const log = name === undefined ? usual : firstNamed(logs, name);
  if (log !== undefined) return log;
  if (name === undefined || logs.length === 0)
    throw new InputError('The case has not been run in its present form.', 'Run it with `patchcourt check`.');
  throw new InputError(`No log "${name}" is stored.`, `These are: ${logs.map((each) => each.name).join(', ')}.`);
}
