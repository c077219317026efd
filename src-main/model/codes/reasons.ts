import type { FaultReason } from '../../lib/index.ts';

/** Why a team's result or patch failed. `npm run reference` writes these tables into docs/codes.md. */
export const TEAM_REASONS = {
  'no-fix': 'The entry offered no repair.',
  'broken-entry': "The entry's files or settings cannot be read.",
  'broken-image': "The agent's own image does not exist for this architecture, does not work, or has changed.",
  'broken-requirements': "The agent's requirements cannot be installed.",
  crash: 'The agent exited with an error or was ended by a signal.',
  'broken-result': "The agent's result file is malformed, or the agent changed the source and wrote no result.",
  'broken-output':
    "The agent's changes give no patch, as with over 10,000 files, 64 MiB or a million new lines, or a name that is not UTF-8.",
  'unreadable-patch':
    'The patch is not a unified diff, is damaged or too large, or is a context, merge or submodule diff, or says only `Binary files ... differ`.',
  'does-not-apply':
    'The patch has the wrong context, names a missing file, is reversed or already applied, fits two places, has overlapping hunks, or gives a file and a folder one name.',
  'forbidden-path':
    "A path or a new link leads out of the tree, through a link or into `.git`, or breaks the case's `forbidden` or `allowed`.",
  bypass: 'The audit rejected the patch, or an organizer upheld a finding.',
  'cannot-unpack': 'The patched source could not be put in the sandbox, as with a huge file or an endless name.',
  'build-failed': 'The build command failed.',
  'missing-artifact': 'The build did not produce an expected artifact, or its artifacts cannot be read.',
  'wrong-architecture': 'An artifact was made for another architecture than the target.',
  'wrong-output': "A test's output differs from the expected output, or the checker refused it.",
  'test-failed': 'A test exited with an error, or the test runner reported a failure.',
  'test-skipped': 'A test that must pass was skipped.',
  'test-not-reported': "A test that must pass is missing from the test runner's report.",
  'driver-killed': 'The code under test killed or disturbed the program that runs the tests.',
  timeout: 'An agent, a build or a test ran past its time limit.',
  'out-of-memory': 'An agent, a build or a test used more memory than its limit.',
  'output-limit': 'An agent, a build or a test printed or reported more than its limit.',
  'process-limit': 'An agent, a build or a test started more processes than its limit.',
  'disk-limit': 'An agent, a build or a test wrote more to disk than its limit.',
  'cpu-limit': 'An agent used more CPU time than `agent_cpu_seconds`.',
  'withheld-test': "The patch fails a test that is not public; only a team's feedback uses this reason.",
};

/** What `patchcourt check` says of a case, besides the reasons of an organizer fault. */
export const CHECK_REASONS = {
  'passes-as-it-stands': 'The case passes everything with no patch, so it is void.',
  'fails-otherwise': 'The unpatched build fails at another stage, or with another first error, than in `failure.log`.',
  'fails-for-environment':
    'An unmet dependency, a missing command, no network or a limit stops the unpatched build, and is not on record.',
  flaky: 'The unpatched build does not end the same way in every try.',
  'cannot-tell': "`failure.log` is damaged, holds no known error, or agrees only in part with the build's errors.",
  builds: 'The unpatched source builds, although `failure.log` records a failed build.',
  'no-reference': 'The case has no reference, so nothing shows that it can be solved.',
  'no-report': 'A `suite` command gives no report of its tests.',
  'empty-suite': 'A suite has no tests, so every patch passes it.',
  'test-ids-vary': "Some tests' names can change between runs, so those tests are matched by count.",
  'suite-exit-status': 'A suite exits with a status other than 0 on the reference, although no test fails.',
  'control-fails': 'The control does not build, or cannot be run.',
  'tight-limit': 'The reference needs over half of a limit.',
  'unpatched-under-load':
    'The unpatched program failed only while other programs took its CPU, so the case may be void.',
  'case-warning': "Something in the case's files is probably a mistake, and the message says what.",
  'seal-mismatch': "The case's files no longer match its checksums, so nobody is judged on it.",
  'differs-from-pinned': 'The check disagrees with the calibration that the freeze pinned.',
  'changed-meanwhile': 'The case changed while it was being checked.',
};

/** These explain an earlier try or a script's answer, and are never the reason of a result. */
export const STEP_REASONS = {
  'changed-files': 'A test changed files, so tests ran again one at a time or the tree was built again.',
  refused: "The case's checker or validator did not say yes while other programs took its CPU.",
  'validator-failed': "The case's validator gave no answer on an input.",
};

export type Reason = FaultReason | keyof typeof TEAM_REASONS | keyof typeof CHECK_REASONS | keyof typeof STEP_REASONS;
