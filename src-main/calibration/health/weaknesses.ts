import { hashValue } from '../../lib/index.ts';
import {
  scoringOf,
  SUITES,
  triesBeyondDoubt,
  type Calibration,
  type EarlierTry,
  type SetAsideTest,
  type Weakness,
} from '../../model/index.ts';
import { nameOf, stableNameOf } from '../../trial/index.ts';
import { describeControlFailure } from '../control.ts';
import { calibrationChanges } from '../pinned-calibration.ts';
import { findQualificationProblems } from '../qualify/qualification-health.ts';
import { findTightLimits, passesPrivateTest, unlessLost } from '../reference-results.ts';
import { describeLimitUse, describeSetAside, emptySuites } from './case-health.ts';
import { FAILURES_IN_DOUBT } from './failures-in-doubt.ts';
import { REPORT_WEAKNESSES } from './report-weaknesses.ts';
import type { CaseUnderReview, Found, WeaknessKind } from './weakness-kind.ts';

/** An id with an address or a date in it is another in each check, so its place in the report identifies the test. */
function lastingIdOf({ suite, id }: SetAsideTest, expected: Calibration['expected']): string {
  const stableName = stableNameOf(id);
  if (stableName === nameOf(id)) return id;
  const place = expected[suite].referenceRun?.others.find((other) => other.id === id)?.at;
  return place === undefined ? id : `${stableName} at ${place}`;
}

/** A runner has one exit status, so once a test that is set aside explains it, it tells of no other failure. */
function describeExcusedExits(expected: Calibration['expected']): string[] {
  return SUITES.flatMap((suite) => {
    const exit = expected[suite].referenceRun?.exits.find(({ status, failures }) => status !== 0 && failures > 0);
    return exit === undefined
      ? []
      : `A test that is set aside also excuses the ${suite} suite's exit status ${exit.status}, so a failure that its report does not show, such as a leak or a crash at exit, can pass unseen.`;
  });
}

function testsSetAside({ setAside, reference, expected }: Calibration): Found {
  return {
    subject: setAside.map((test) => `${test.suite}/${lastingIdOf(test, expected)}`).sort(),
    message: [...describeSetAside(setAside).map(({ message }) => message), ...describeExcusedExits(expected)].join(' '),
    setAside,
    tries: setAside.length === 0 ? [] : reference.map(({ suites }) => suites),
  };
}

function referenceLog({ reference }: Calibration): Pick<Found, 'log'> {
  const build = (reference.find((trial) => trial.build.failure !== null) ?? reference[0])?.build;
  return build === undefined ? {} : { log: { title: "The reference's build", blob: build.log } };
}

/** To make something else wait for an organizer, add a row. Items, caveats, acceptance and redaction follow from it. */
export const KINDS: Record<string, WeaknessKind> = {
  'passes-as-it-stands': {
    title: 'Void by calibration',
    when: 'The case passes everything with no patch, so it is void and has no other weakness.',
    advice: 'It counts for no team. Add a test that the broken source fails, or accept that the case is void.',
    voids: true,
    find({ calibration }) {
      if (calibration?.passesAsItStands !== true) return [];
      const aside = testsSetAside(calibration);
      const message = `It passes everything as it stands, so it is void for all teams. ${aside.message}`.trim();
      return [{ ...aside, message, log: { title: 'The build as it stands', blob: calibration.asItStands.build.log } }];
    },
  },
  'tests-set-aside': {
    title: 'Tests set aside',
    when: 'The reference fails some tests, always or sometimes.',
    advice: 'A patch that only these tests would catch gets credit. Mend the tests or the reference, or accept it.',
    find: ({ calibration }) => (calibration?.setAside.length ? [testsSetAside(calibration)] : []),
  },
  'empty-private-suite': {
    title: 'No private test',
    when: 'A case on a patch-quality track has no private test that counts.',
    advice: 'No patch can be found to over-fit. Add a private test, or accept it.',
    find({ blobs, version, track, calibration }) {
      if (!scoringOf(track).expectsTests) return [];
      if (unlessLost(() => emptySuites(blobs, version))?.includes('private'))
        return [{ subject: null, message: 'There are no private tests, so every patch passes them.' }];
      if (calibration?.fault !== null || passesPrivateTest(blobs, calibration) !== false) return [];
      const message = 'Every private test is set aside or skipped, so every patch passes them.';
      return [{ ...testsSetAside(calibration), subject: null, message }];
    },
  },
  'tight-limit': {
    title: 'Reference near its limit',
    when: 'The reference needs over half of a limit, and each such limit is a weakness of its own.',
    advice: 'A right patch that needs a little more than the reference may fail. Raise the limit, or accept it.',
    find: ({ blobs, version, track, calibration }) =>
      calibration?.fault !== null
        ? []
        : findTightLimits(blobs, version, track, calibration).map(({ asSet, ...limitUse }) => ({
            subject: [limitUse.name, asSet],
            message: describeLimitUse(limitUse),
            limitUse,
            ...referenceLog(calibration),
          })),
  },
  'unqualified-failure': {
    title: 'Unpatched failure in doubt',
    when: 'The unpatched build fails otherwise than recorded, fails for its environment, or is flaky.',
    advice:
      'Teams may win or lose it for a reason other than their repair. Mend the case and check it again, or accept it.',
    find({ calibration }) {
      if (calibration?.fault !== null) return [];
      const { qualification, asItStands } = calibration;
      const log = { title: 'The build as it stands', blob: asItStands.build.log };
      return findQualificationProblems(calibration).map(({ reason, message }) => ({
        subject: reason,
        message,
        qualification,
        log,
      }));
    },
  },
  'reference-timed-out': {
    title: 'Reference timed out once',
    when: 'The reference timed out on a test and then passed it, and each such test is a weakness of its own.',
    advice: 'A right patch may time out there too. Mend the test or the reference, raise the limit, or accept it.',
    find({ calibration }) {
      if (calibration?.fault !== null) return [];
      const isSetAside = ({ suite, test }: EarlierTry): boolean =>
        calibration.setAside.some((aside) => aside.suite === suite && aside.id === test);
      const tests = calibration.reference
        .flatMap(({ tries = [] }) => [
          ...triesBeyondDoubt(tries),
          ...tries.filter(({ cause }) => cause === 'unmeasured-test'),
        ])
        .filter((each) => each.failure.reason === 'timeout' && each.suite !== undefined && !isSetAside(each))
        .map(({ suite, test }) => `${suite}/${test}`);
      return [...new Set(tests)].map((test) => ({
        subject: test,
        message: `The reference ran past its limit on ${test}, and passed when it was tried again.`,
        ...referenceLog(calibration),
      }));
    },
  },
  // With no verdicts, each team's result is an organizer fault, which has an item of its own.
  'reference-fault': {
    title: 'Reference failed after judging',
    when: 'The reference stopped building or reporting after teams were judged.',
    advice: 'The verdicts were given while the reference worked. Mend the case and check it again, or accept it.',
    find: ({ calibration, hasVerdicts }) =>
      calibration?.fault && hasVerdicts
        ? [{ subject: calibration.fault.reason, message: calibration.fault.message, ...referenceLog(calibration) }]
        : [],
  },
  'control-fails': {
    title: 'No control to compare with',
    when: "The case's control does not build, or cannot be run.",
    advice:
      'A repair that builds less than the whole may go unnoticed. Mend the control and check again, or accept it.',
    find({ calibration }) {
      const message = describeControlFailure(calibration?.control);
      const blob = calibration?.control?.build?.log;
      return message === null ? [] : [{ subject: null, message, ...(blob && { log: { title: 'The control', blob } }) }];
    },
  },
  'checker-fails-unpatched': {
    title: 'Checker gave no answer on the unpatched output',
    when: 'The checker gave no answer on the unpatched output, and nothing else fails.',
    advice: 'If that output is right, the case should be void. Mend the checker, or accept it.',
    find({ calibration }) {
      const failure = calibration?.fault === null ? calibration.uncheckedAsItStands : undefined;
      if (failure === undefined) return [];
      const message = `The unpatched program fails no test, apart from those on which the checker fails. ${failure.message}`;
      const log = failure.output && { log: { title: 'What the checker printed', blob: failure.output } };
      return [{ subject: null, message, ...log }];
    },
  },
  ...REPORT_WEAKNESSES,
  ...FAILURES_IN_DOUBT,
  'checks-disagree': {
    title: 'Checks after the freeze disagree',
    when: 'After the freeze, one check disagreed with the pinned calibration, and the last check agrees.',
    advice: 'The case does not behave the same in every run. Mend it and amend the final, or accept it.',
    find({ calibration, strayCheck }) {
      const changes = calibration && strayCheck ? calibrationChanges(calibration, strayCheck) : [];
      const message = `The last check agrees with the pins. By an earlier one, ${changes.join(', and ')}.`;
      return changes.length === 0 ? [] : [{ subject: changes, message }];
    },
  },
  unchecked: {
    title: 'Unchecked in the final',
    when: 'A case that the final ranks was never through `check`.',
    advice: 'Check the case and amend the final, or accept it.',
    find({ version, calibration, isInFinal }) {
      // Only a check tries the reference twice. It is not marked as one if an amendment repeated its tries.
      if (!isInFinal || calibration?.checked || (calibration?.reference.length ?? 0) > 1) return [];
      const risk =
        version.reference === null
          ? 'With no reference, nothing shows that it can be solved.'
          : 'An unstable test would go unnoticed.';
      const message = `It entered the final without a check. ${risk}`;
      return [{ subject: null, message, ...(calibration && referenceLog(calibration)) }];
    },
  },
};

export const WEAKNESS_KINDS = Object.keys(KINDS);

/** A journal may come from a later version, which knows more kinds. */
export function describeWeaknessKind(kind: string): Pick<WeaknessKind, 'title' | 'advice'> {
  const { title = kind, advice = '' } = KINDS[kind] ?? {};
  return { title, advice };
}

export function findWeaknesses(review: CaseUnderReview): Weakness[] {
  // A competitor's kit lacks the private tests and the reference on purpose, and has no organizer to decide.
  if (review.version.tests.private === null) return [];
  const all = Object.entries(KINDS).flatMap(([kind, { title, find }]) =>
    find(review).map(({ subject, message, ...evidence }): Weakness => {
      return { kind, title, key: hashValue([review.version.hash, kind, subject]), message, evidence };
    }),
  );
  const voiding = all.filter(({ kind }) => KINDS[kind]?.voids);
  return voiding.length > 0 ? voiding : all;
}
