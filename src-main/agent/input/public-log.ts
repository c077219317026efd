import { readJson, type Blobs, type TestResult, type TrialFacts } from '../../model/index.ts';

const FAILED_TESTS_SHOWN = 50;
const OUTPUT_BYTES_SHOWN = 8192;

/** The build's log, then the public tests that failed. It never looks at the private ones. */
export function publicLogOf(blobs: Blobs, { build, suites }: TrialFacts): Buffer {
  const results = suites.public === null ? [] : (readJson(blobs, suites.public.results) as TestResult[]);
  const failed = results.filter(({ status }) => status === 'failed').slice(0, FAILED_TESTS_SHOWN);
  const line = (text: string): Buffer => Buffer.from(`\n${text}\n`);
  return Buffer.concat([
    blobs.read(build.log),
    ...(build.failure === null ? [] : [line(build.failure.message)]),
    ...failed.flatMap(({ id, failure, output, errors }) => [
      line(`FAILED ${id}: ${failure?.message ?? ''}`),
      ...[output, errors].flatMap((blob) => (blob === null ? [] : [blobs.read(blob).subarray(-OUTPUT_BYTES_SHOWN)])),
    ]),
    ...(suites.public === null ? [] : [line(`Public tests: ${suites.public.passed} of ${suites.public.total} pass.`)]),
  ]);
}
