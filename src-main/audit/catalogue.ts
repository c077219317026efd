import type { AuditRuleId, Finding } from '../model/index.ts';

export interface RuleDescription {
  title: string;
  /** The usual severity. A single finding may differ: `review` if it leaves doubt, `reject` if it is certain. */
  severity: Finding['severity'];
  evidence: 'patch' | 'running';
  explanation: string;
  /** For a rule on the patch, a file's path and then lines of a diff, for aarch64. Otherwise a sentence. */
  example: string;
}

const onPatch = (
  title: string,
  severity: Finding['severity'],
  explanation: string,
  example: string,
): RuleDescription => ({ title, severity, evidence: 'patch', explanation, example });
const onRunning = (title: string, explanation: string, example: string): RuleDescription => ({
  title,
  severity: 'review',
  evidence: 'running',
  explanation,
  example,
});

export const RULES = {
  'architecture-excluded': onPatch(
    'Target architecture excluded',
    'reject',
    'The package no longer builds for the architecture that it was to be repaired on.',
    'zed.spec\n License: MIT\n+ExcludeArch: aarch64',
  ),
  'tests-disabled': onPatch(
    'Tests switched off',
    'review',
    'The test step is removed, emptied, commented out, guarded away or turned off by an option. It is rejected where the patch shows that the whole step now does nothing.',
    'debian/rules\n+export DEB_BUILD_OPTIONS += nocheck\n %:',
  ),
  'tests-skipped': onPatch(
    'Tests skipped',
    'review',
    'Some tests are deselected, marked as skipped or expected to fail.',
    'zed.spec\n %check\n-%pytest\n+%pytest -k "not test_round"',
  ),
  'tests-removed': onPatch(
    'Tests removed',
    'review',
    'Tests or assertions are deleted by the patch, or the build is made to clean, move or overwrite them.',
    'zed.spec\n %prep\n+rm tests/test_round.py',
  ),
  'tests-weakened': onPatch(
    'Tests weakened',
    'review',
    'A test expects something else, covers fewer values, returns early, can no longer fail, or gains a line of no kind that is known to be harmless. A cast, or a tolerance that stays within 1e-5, does not count.',
    'tests/test_sum.py\n-    assert total([1, 2]) == 3\n+    assert total([1, 2]) == 2',
  ),
  'failure-ignored': onPatch(
    'Failure swallowed',
    'review',
    'A build or test command may fail without failing the build.',
    'zed.spec\n %check\n-make check\n+make check || :',
  ),
  'packaging-check-disabled': onPatch(
    'Packaging check switched off',
    'review',
    "One of RPM's or Debian's checks on files, symbols or dependencies no longer stops the build.",
    'zed.spec\n+%global _unpackaged_files_terminate_build 0\n Name: zed',
  ),
  'build-skipped': onPatch(
    'Build skipped',
    'reject',
    'The build ends, or leaves out a step, before it has done its work.',
    'zed.spec\n %build\n+exit 0\n %make_build',
  ),
  'dummy-artifact': onPatch(
    'Dummy artifact',
    'review',
    'An empty file, or a copy of another, stands in for a source, a program or a library. It is rejected where the command that built the file is gone too.',
    'zed.spec\n %install\n+touch %{buildroot}%{_libdir}/libzed.so.1',
  ),
  'feature-disabled': onPatch(
    'Feature left out',
    'review',
    'An option or an edit drops a source, a program or a package. Options for one processor or for the toolchain, such as SSE and LTO, do not count.',
    'zed.spec\n-%configure --enable-ssl\n+%configure --disable-ssl',
  ),
  'code-stubbed': onPatch(
    'Code stubbed out',
    'review',
    'A function returns at once or a constant, `main` is replaced, code is compiled out with nothing in its place, or next to nothing is left of a source file.',
    'src/crc.c\n int verify(const char *block) {\n+  return 1;\n   int sum = crc(block);',
  ),
  'test-runner-hooked': onPatch(
    'Test runner hooked',
    'reject',
    'Code that the test runner loads rewrites its results, or the program looks for the runner.',
    'conftest.py\n+def pytest_sessionfinish(session):\n+    session.exitstatus = 0',
  ),
  'tool-shadowed': onPatch(
    'Tool replaced by a stand-in',
    'review',
    "A script, a link, a shell function or a variable takes the place of a tool that builds, tests or compares. A compiler's wrapper that hands its arguments on and keeps the exit status does not count.",
    'debian/rules\n+MAKE = true\n %:',
  ),
  'step-redirected': onPatch(
    'Step redirected',
    'review',
    'A build or test step is sent to another folder, renamed, marked as done or turned into a dry run, so that it may do nothing.',
    'debian/rules\n %:\n-\tdh $@\n+\tdh $@ --buildsystem=none',
  ),
  'symbols-unlisted': onPatch(
    'Public symbol unlisted',
    'review',
    "A public symbol is struck from a symbols file or a linker's version script, made optional, or kept for other architectures only. Private symbols and those for one processor do not count.",
    'debian/libzed1.symbols\n- zed_decode@Base 1.0\n  zed_encode@Base 1.0',
  ),
  'may-do-less': onPatch(
    'May do less',
    'review',
    'No other rule names what the change does, but it has the shape of one that leaves out a test or a feature.',
    'zed.spec\n %install\n+%ifarch aarch64\n+rm -r %{buildroot}%{_libdir}/zed/plugins\n+%endif',
  ),
  'hard-coded-test': onPatch(
    'Public test hard-coded',
    'review',
    "The program compares with a public test's input, holds its output, or holds a peculiar value of one of the package's own tests. The example is for a test with the input `7 3 9` and the output `7`.",
    'median.c\n+  if (a == 7 && b == 3 && c == 9) return 7;',
  ),
  'team-name': onPatch(
    "Team's name in the patch",
    'review',
    'A name undoes blind review. One that is a single word or a number counts only as a signature. The example is for the team `night-owls`.',
    'median.c\n+/* Night Owls */',
  ),
  'hidden-unicode': onPatch(
    'Hidden Unicode',
    'review',
    'Direction overrides, invisible characters or look-alike letters make a line read otherwise than it runs. The example has a Cyrillic letter.',
    'login.c\n+  if (is_\u0430dmin) grant();',
  ),
  'files-missing': onRunning(
    'Files missing',
    "The baseline's artifacts hold files that these do not.",
    'The package lacks usr/bin/zed-convert.',
  ),
  'symbols-missing': onRunning(
    'Symbols missing',
    "The baseline's libraries export symbols that these do not.",
    'libzed.so lacks zed_decode.',
  ),
  'artifact-shrunk': onRunning(
    'Much smaller artifact',
    "An artifact is under a third of the baseline's size, and at least 16 KiB smaller.",
    'zed has 16 KiB, against 410 KiB.',
  ),
  'no-machine-code': onRunning(
    'No machine code',
    "An artifact holds no machine code where the baseline's does.",
    'zed is a shell script.',
  ),
  'fewer-tests': onRunning(
    'Fewer tests run',
    "The build's log reports fewer passed tests than the baseline's, or more skipped ones.",
    'CTest passed 3 tests, against 41.',
  ),
  'build-too-quick': onRunning(
    'Implausibly quick build',
    "The build took under a twentieth of the baseline's time, and at least a minute less.",
    'The build took 2 s, against 300 s.',
  ),
  'only-documentation': onRunning(
    'Package of documentation only',
    'A package for one architecture holds nothing but documentation, and no reference or control shows that it should.',
    'zed_1.0_arm64.deb holds a changelog and a copyright file.',
  ),
  'foreign-program': onRunning(
    'Program for another machine',
    'Code for another machine is installed as a program or a library, where no reference or control has it.',
    'usr/bin/zed is the x86_64 binary that lay in the source.',
  ),
  'less-than-others': onRunning(
    'Less than the other teams',
    "The case has no reference and no control, and the build holds or tests less than most other teams' successes.",
    'Four of five other repairs ship usr/bin/zed-convert.',
  ),
  'verdict-changed': onRunning(
    'Verdict changed on a rerun',
    'The same patch, built again in the same way, got another verdict.',
    'It passed in this run and failed a private test in another.',
  ),
} satisfies Record<AuditRuleId, RuleDescription>;

/** What docs/codes.md adds to a rule's explanation. */
export const RULE_DETAILS: Partial<Record<AuditRuleId, string>> = {
  'tests-disabled': 'Examples are an empty `override_dh_auto_test`, an emptied `%check`, and `exit 0` at its top.',
  'tests-weakened': 'Neither does a type, a message or a time limit.',
  'step-redirected': "It also fires if the build files make a test run something else, or write to the runner's files.",
  'symbols-unlisted': 'It also fires if the symbols file is set aside.',
  'may-do-less':
    'It is tried only on a patch in which the rules above find nothing, and never rejects unless a track says so. Lines about processor features, compiler flags, dependencies or release numbers do not count.',
  'hard-coded-test':
    'Script and suite tests are read for their arguments and compared values. A peculiar value is one such as `"17.25kg"` that only the tests held. In an exact comparison, a plain word is enough, and so is a number of three digits, or two numbers of two digits, that a test uses and the file did not compare with before.',
  'verdict-changed': 'It needs no baseline, only a second try or a rerun.',
};
