import { streamSuppliedLog } from '../../formats/log/index.ts';
import type { Hash } from '../../lib/index.ts';
import {
  readJson,
  SUITES,
  type Attempt,
  type Blobs,
  type Calibration,
  type EarlierTry,
  type PatchFacts,
  type TestResult,
} from '../../model/index.ts';

/** A heading, and what is under it. A test may fail without printing anything. */
export interface LogPart {
  title: string;
  blob: Hash | null;
  /** The organizer supplied the file, so it may be compressed or UTF-16. */
  isSupplied?: true;
}

export interface StoredLog {
  /** What `--stage` takes. */
  name: string;
  about: string;
  failed: boolean;
  /** Read only when they are asked for, so that one lost file does not hide the other logs. */
  parts: () => LogPart[];
}

type Trial = Pick<PatchFacts, 'build' | 'suites'>;

export function readPart(blobs: Blobs, { blob, isSupplied }: LogPart): AsyncIterable<Buffer> | Buffer[] {
  if (blob === null) return [];
  return isSupplied && blobs.has(blob) ? streamSuppliedLog(blobs.path(blob)) : blobs.stream(blob);
}

export function hasFailed({ build, suites }: Trial): boolean {
  return [build, suites.public, suites.private].some((step) => step?.failure);
}

function single(name: string, about: string, blob: Hash | null | undefined, failed = false): StoredLog[] {
  return blob ? [{ name, about, failed, parts: () => [{ title: about, blob }] }] : [];
}

function failedTestParts(blobs: Blobs, { suites }: Trial): LogPart[] {
  return SUITES.flatMap((suite) => {
    const results = suites[suite]?.failure ? (readJson(blobs, suites[suite].results) as TestResult[]) : [];
    return results
      .filter(({ status }) => status === 'failed')
      .flatMap(({ id, failure, output, errors }) => [
        { title: `${suite} test ${id}: ${failure?.message ?? 'failed'}`, blob: output },
        ...(errors === null ? [] : [{ title: `${suite} test ${id}: standard error`, blob: errors }]),
        ...(failure?.output ? [{ title: `${suite} test ${id}: the checker`, blob: failure.output }] : []),
      ]);
  });
}

function trialLog(blobs: Blobs, name: string, about: string, trial: Trial): StoredLog {
  const parts = (): LogPart[] => [{ title: about, blob: trial.build?.log ?? null }, ...failedTestParts(blobs, trial)];
  return { name, about, failed: hasFailed(trial), parts };
}

function tryLogs(blobs: Blobs, prefix: string, tries: readonly EarlierTry[] = []): StoredLog[] {
  return tries.flatMap(({ cause, trial, log }, at) => {
    const [name, about] = [`${prefix}try-${at + 1}`, `an earlier try (${cause})`];
    return trial === undefined ? single(name, about, log, true) : trialLog(blobs, name, about, trial);
  });
}

/** The logs of the seven stages come first. `run-build` holds the patch's build and failed tests before its own lines. */
export function attemptLogs(blobs: Blobs, { facts }: Attempt, patch: PatchFacts | undefined): StoredLog[] {
  const built = patch?.build ? trialLog(blobs, 'build', `the build of ${patch.name}`, patch) : null;
  const stages = facts.stages.flatMap(({ name, status, log }) =>
    single(name, `the stage ${name}`, log, status === 'failed').map((own) =>
      name === 'run-build' && built !== null ? { ...own, parts: () => [...built.parts(), ...own.parts()] } : own,
    ),
  );
  const tests =
    patch !== undefined && SUITES.some((suite) => patch.suites[suite]?.failure)
      ? [
          {
            name: 'tests',
            about: `the tests that ${patch.name} failed`,
            failed: true,
            parts: () => failedTestParts(blobs, patch),
          },
        ]
      : [];
  return [
    ...stages,
    ...single('build', built?.about ?? '', patch?.build?.log, Boolean(patch?.build?.failure)),
    ...tests,
    ...single('transcript', "the agent's exchanges with the model", facts.transcript),
    ...tryLogs(blobs, '', facts.tries),
    ...tryLogs(blobs, 'build-', patch?.tries),
  ];
}

export function calibrationLogs(blobs: Blobs, calibration: Calibration): StoredLog[] {
  const { asItStands, repeatedBuilds = [], reference, control } = calibration;
  return [
    trialLog(blobs, 'build', 'the unpatched build', asItStands),
    ...tryLogs(blobs, 'build-', asItStands.tries),
    ...repeatedBuilds.flatMap(({ log, failure }, at) =>
      single(`build-${at + 2}`, 'the unpatched build, repeated', log, failure !== null),
    ),
    ...reference.flatMap((trial, at) => {
      const name = at === 0 ? 'reference' : `reference-${at + 1}`;
      return [trialLog(blobs, name, "the reference's build", trial), ...tryLogs(blobs, `${name}-`, trial.tries)];
    }),
    ...single('control', "the control's build", control?.build?.log, Boolean(control?.failure)),
  ];
}
