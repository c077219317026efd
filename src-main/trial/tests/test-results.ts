import {
  isCheckerFailure,
  putJson,
  type Blobs,
  type Failure,
  type SuiteFacts,
  type TestResult,
} from '../../model/index.ts';
import type { Step, StepRun } from '../driver/step.ts';

const KEPT_OUTPUT_BYTES = 256 * 1024;

function keep(blobs: Blobs, output: Buffer): string {
  if (output.length <= KEPT_OUTPUT_BYTES) return blobs.put(output);
  const half = KEPT_OUTPUT_BYTES / 2;
  const gap = Buffer.from(`\n[${output.length - KEPT_OUTPUT_BYTES} bytes left out]\n`);
  return blobs.put(Buffer.concat([output.subarray(0, half), gap, output.subarray(-half)]));
}

export function resultOf(blobs: Blobs, run: StepRun, failure: Failure | null): TestResult {
  const { step, exitCode, seconds } = run;
  const shown = {
    output: failure && keep(blobs, run.stdout),
    errors: failure && run.stderr.length > 0 ? keep(blobs, run.stderr) : null,
  };
  return {
    id: step.name,
    kind: step.kind,
    status: failure ? 'failed' : 'passed',
    failure,
    exitCode,
    seconds,
    ...shown,
  };
}

export function notRun({ name, kind }: Step): TestResult {
  return {
    id: name,
    kind,
    status: 'not-run',
    failure: null,
    exitCode: null,
    seconds: null,
    output: null,
    errors: null,
  };
}

/** A quiet machine, or a checker that knows what a comma means, might pass the test. */
export const mayPass = (failure: Failure | null): boolean => failure?.underLoad ?? failure?.dependsOnComma ?? false;

function failureOfSuite(test: string, { reason, message, underLoad, dependsOnComma }: Failure): Failure {
  return {
    reason,
    message: `${test}: ${message}`,
    ...(underLoad && { underLoad }),
    ...(dependsOnComma && { dependsOnComma }),
  };
}

export function summarize(blobs: Blobs, results: TestResult[], seconds: number): SuiteFacts {
  const failed = results.filter(({ status }) => status === 'failed');
  // A test that really failed settles the suite, whatever the checker or a quiet machine would make of another.
  const real = failed.filter(({ failure }) => !isCheckerFailure(failure));
  const first = real.find(({ failure }) => !mayPass(failure)) ?? real[0] ?? failed[0];
  const matchedByCount = results.filter(({ expectedAs }) => expectedAs !== undefined).length;
  return {
    ...(matchedByCount > 0 && { matchedByCount }),
    failure: first?.failure ? failureOfSuite(first.id, first.failure) : null,
    passed: results.filter(({ status }) => status === 'passed').length,
    total: results.length,
    seconds,
    results: putJson(blobs, results),
  };
}
