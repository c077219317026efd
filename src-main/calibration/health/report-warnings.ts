import { SUITES, type Calibration, type Failure } from '../../model/index.ts';
import { nameOf, stableNameOf } from '../../trial/index.ts';

/** What `check` says about the way a `suite` command's report is judged. */
export function findReportWarnings({ expected }: Calibration): Failure[] {
  return SUITES.flatMap((suite) => {
    const { ids, referenceRun } = expected[suite];
    const changing = [...(referenceRun?.varying ?? []), ...ids.filter((id) => stableNameOf(id) !== nameOf(id))];
    const exit = referenceRun?.exits.find(({ failures }) => failures === 0);
    return [
      changing[0] !== undefined && {
        reason: 'test-ids-vary' as const,
        message: `Ids of ${suite} tests, such as "${changing[0]}", can change between runs or with the patch. Where they do, tests are matched by count and not by name: as many must pass, and no other may fail.`,
      },
      exit !== undefined && {
        reason: 'suite-exit-status' as const,
        message: `The ${suite} suite exits with status ${exit.status} on the reference though no test fails, so that status fails no patch.`,
      },
    ].flatMap((warning) => warning || []);
  });
}
