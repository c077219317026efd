import { SUITES } from '../../model/index.ts';
import { nameOf, stableNameOf } from '../../trial/index.ts';
import type { WeaknessKind } from './weakness-kind.ts';

/** What a `suite` command's report cannot show on this case. */
export const REPORT_WEAKNESSES: Record<string, WeaknessKind> = {
  'exit-status-excused': {
    title: "Suite's exit status excused",
    when: 'A suite may exit with a status other than 0, and no test that is set aside explains that.',
    advice: 'Make the command exit with 0 for a right patch, or accept it.',
    find: ({ calibration }) =>
      SUITES.flatMap((suite) => {
        if (calibration?.fault !== null) return [];
        // The item on tests that are set aside tells of the status that they cause.
        const isTold = calibration.setAside.some((test) => test.suite === suite && test.inReport);
        const exits = calibration.expected[suite].referenceRun?.exits ?? [];
        const statuses = exits.flatMap(({ status, failures }) =>
          status === 0 || (isTold && failures > 0) ? [] : status,
        );
        return [...new Set(statuses)].map((status) => ({
          subject: [suite, status],
          message: `The ${suite} suite may exit with status ${status}, so a failure that its report does not show, such as a leak or a crash at exit, can pass unseen.`,
        }));
      }),
  },
  'retry-or-namesake': {
    title: 'A retry, or two tests of one name',
    when: 'A JUnit report lists a passed test again, as a retry or as another test of that name.',
    advice:
      'A patch that drops one of them passes. Give the tests different names or make the test stable, or accept it.',
    find: ({ calibration }) =>
      SUITES.flatMap((suite) => {
        const others = calibration?.fault === null ? calibration.expected[suite].referenceRun?.others : undefined;
        const ids = (others ?? []).flatMap(({ id, may }) => (may === 'be-absent' ? id : []));
        if (ids.length === 0) return [];
        const message = `The ${suite} suite's report lists ${[...new Set(ids.map(nameOf))].join(', ')} more than once. That is taken for the runner's retry, so a patch need report it only once.`;
        return [{ subject: [suite, [...new Set(ids.map(stableNameOf))].sort()], message }];
      }),
  },
};
