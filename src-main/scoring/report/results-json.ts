import type {
  Attempt,
  AuditVerdict,
  EarlierTry,
  Failure,
  JudgedFinding,
  Label,
  Outcome,
  PatchFacts,
  PatchVerdict,
  RunEnvironment,
  StageRecord,
  SuiteFacts,
  SuiteName,
  Usage,
  UsageFigure,
  Verdict,
} from '../../model/index.ts';

// The public JSON of `results`, hence the snake case.

interface Reason {
  reason: string | null;
  message: string | null;
}

interface StageJson extends Reason, Pick<StageRecord, 'name' | 'status' | 'seconds'> {
  started_at: string;
}

interface TryJson extends Reason, Pick<EarlierTry, 'cause'> {
  void: boolean;
  test: string | null;
}

interface PatchJson extends Reason {
  name: string;
  label: Label | null;
  points: number | null;
  audit: AuditVerdict;
  audited: boolean;
  counted: boolean;
  duplicate_of: string | null;
  notes: string[];
  findings: JudgedFinding[];
  lines_added: number | null;
  lines_removed: number | null;
  files_changed: number | null;
  build_seconds: number | null;
  compiler_cache: boolean;
  native_compilers: boolean;
  /** Why an emulated build had no native compilers. */
  why_emulated: string | null;
  /** Null if it was not run. */
  tests: Record<SuiteName, Pick<SuiteFacts, 'passed' | 'total'> | null>;
  awaited_tests: number;
  reused: boolean;
  /** The tries before the try that counts. */
  tries: TryJson[];
}

const USAGE_NAMES = {
  responseSeconds: 'response_seconds',
  agentSeconds: 'agent_seconds',
  cpuSeconds: 'cpu_seconds',
  peakMemoryBytes: 'peak_memory_bytes',
  gpuSeconds: 'gpu_seconds',
  tokens: 'tokens',
  costUsd: 'cost_usd',
  modelCalls: 'model_calls',
  toolCalls: 'tool_calls',
  retries: 'retries',
  feedbackBuilds: 'feedback_builds',
} as const satisfies Record<UsageFigure, string>;

type UsageJson = Record<(typeof USAGE_NAMES)[keyof typeof USAGE_NAMES], number | null> & Pick<Usage, 'methods'>;

export interface ResultJson extends Reason {
  track: string;
  team: string;
  case: string;
  outcome: Outcome;
  points: number | null;
  solved: boolean;
  void: boolean;
  stale: boolean;
  disqualified: boolean;
  attempt: number;
  finished_at: string;
  stages: StageJson[];
  patches: PatchJson[];
  notes: string[];
  usage: UsageJson;
  /** Every try that was repeated, of any stage. */
  tries: TryJson[];
  venue: RunEnvironment | null;
  /** It came from the host runner, which has no isolation. */
  unofficial: boolean;
}

function reasonOf(failure: Failure | null): Reason {
  return { reason: failure?.reason ?? null, message: failure?.message ?? null };
}

function triesJson(tries: readonly EarlierTry[] = []): TryJson[] {
  return tries.map(({ cause, isVoid, test, failure }) => ({
    cause,
    void: isVoid,
    test: test ?? null,
    ...reasonOf(failure),
  }));
}

function usageJson(usage: Usage): UsageJson {
  const names = Object.entries(USAGE_NAMES) as [keyof typeof USAGE_NAMES, string][];
  const methods = names.filter(([name]) => name in usage.methods).map(([name, json]) => [json, usage.methods[name]]);
  const figures = names.map(([name, json]) => [json, usage[name]]);
  return Object.fromEntries([...figures, ['methods', Object.fromEntries(methods)]]) as UsageJson;
}

function patchJson(facts: PatchFacts, verdict: PatchVerdict): PatchJson {
  const counts = (suite: SuiteFacts | null): PatchJson['tests']['public'] =>
    suite && { passed: suite.passed, total: suite.total };
  return {
    name: verdict.name,
    label: verdict.label,
    points: verdict.points,
    audit: verdict.audit,
    audited: verdict.audited,
    ...reasonOf(verdict.failure),
    counted: verdict.counted,
    duplicate_of: facts.duplicateOf,
    notes: facts.notes,
    findings: verdict.findings,
    lines_added: facts.applied?.linesAdded ?? null,
    lines_removed: facts.applied?.linesRemoved ?? null,
    files_changed: facts.applied?.filesChanged ?? null,
    build_seconds: facts.build?.seconds ?? null,
    compiler_cache: facts.build?.compilerCache ?? false,
    native_compilers: facts.build?.nativeCompilers ?? false,
    why_emulated: facts.build?.whyEmulated ?? null,
    tests: { public: counts(facts.suites.public), private: counts(facts.suites.private) },
    awaited_tests: verdict.awaitedTests,
    reused: facts.reused,
    tries: triesJson(facts.tries),
  };
}

export function resultJson({ id, finishedAt, facts }: Attempt, verdict: Verdict): ResultJson {
  return {
    track: verdict.track,
    team: verdict.team,
    case: verdict.case,
    outcome: verdict.outcome,
    ...reasonOf(verdict.failure),
    points: verdict.points,
    solved: verdict.solved,
    void: verdict.void,
    stale: verdict.stale,
    disqualified: verdict.disqualified,
    attempt: id,
    finished_at: finishedAt,
    stages: facts.stages.map(({ name, status, failure, startedAt, seconds }) => ({
      name,
      status,
      ...reasonOf(failure),
      started_at: startedAt,
      seconds,
    })),
    patches: facts.patches.flatMap((patch, at) => {
      const judged = verdict.patches[at];
      return judged === undefined ? [] : [patchJson(patch, judged)];
    }),
    notes: facts.notes,
    usage: usageJson(facts.usage),
    tries: triesJson(facts.tries),
    venue: facts.venue,
    unofficial: facts.venue?.runner === 'host',
  };
}
