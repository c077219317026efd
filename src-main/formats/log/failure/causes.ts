import type { BuildError, FailureCategory } from '../../../model/index.ts';
import { isExpected, toolOfError } from '../error-patterns.ts';

/** How well a line explains a failure, best first. A `messenger` only says that some command failed. */
export const RANKS = ['specific', 'vague', 'last-words', 'messenger'] as const;

export interface Cause extends BuildError {
  rank: (typeof RANKS)[number];
}

type Kind = Pick<Cause, 'rank' | 'category'>;

/** Each pattern of this file that toolOfError lacks needs one of these words. */
export const MAY_MATTER =
  / {3}(?:dh_|debian\/rules )|debian\/rules [bc]|Executing\(|Processing files|dpkg-|dh_\w+: |Unmet|unmet|No space|memory|Killed|killed|resol|tail -v/;

/** After a failure, debhelper prints logs such as config.log, which are full of probes that were meant to fail. */
export const LOG_DUMP = /^\s+(?:cd \S+ && )?tail -v -n /;

const MESSENGER = [
  /^g?make(?:\[\d+\])?: \*\*\* .*\[.*\] /,
  /^(?:dh_\w+|dh|dpkg-buildpackage): .*(?:exit (?:code|status) \d|died with signal|earlier errors?)/,
  /^dh_\w+: (?:error: )?missing files, aborting/,
  LOG_DUMP,
  /^error: Bad exit status|^FAILED: |^collect2: error: ld returned|^error: command .* failed/,
];

/** These stop a build wherever they stand. */
const ENVIRONMENT = [
  /^dpkg-checkbuilddeps: .*[Uu]nmet build dep|^error: Failed build dependencies|^The following packages have unmet dep/,
  /^dh: (?:error: )?unable to load addon|^configure: error: no acceptable C compiler/,
  /: No space left on device$|Killed signal terminated program|^virtual memory exhausted|: out of memory allocating/,
  /^(?:E: )?Build killed with signal/,
];

/** Builds often survive these, so they count only as a command's last words. */
const LACKS = [
  /^(?:\S*sh|\S+: (?:line )?\d+)(?:: (?:line )?\d+)?: (?:exec: )?\S+: (?:command )?not found$/,
  /^(?:g?make(?:\[\d+\])?|\S*env): [^\s/]+: (?:No such file or directory|Command not found)$|^Can't exec "[^/]+"/,
  /Could not resolve host|Temporary failure in name resolution|Cannot allocate memory|Read-only file system/,
];

// debhelper names the files in warnings, and its error says only that some are missing.
const MISSING_FILE = /^dh_\w+: (?:warning: |error: )?(?:Cannot find|\S+ exists in \S+ but is not installed)/;

const KIND_OF_TOOL: Record<string, Kind> = {
  compiler: { rank: 'specific', category: 'compilation' },
  ld: { rank: 'specific', category: 'compilation' },
  CMake: { rank: 'specific', category: 'preparation' },
  configure: { rank: 'specific', category: 'preparation' },
  Meson: { rank: 'specific', category: 'preparation' },
  make: { rank: 'specific', category: null },
  dpkg: { rank: 'specific', category: 'packaging' },
  rpmbuild: { rank: 'specific', category: 'packaging' },
  tests: { rank: 'specific', category: 'test' },
  pytest: { rank: 'specific', category: 'test' },
};

/** Null for a line that is no error. */
export function kindOfError(line: string): Kind | null {
  if (ENVIRONMENT.some((pattern) => pattern.test(line)) && !isExpected(line))
    return { rank: 'specific', category: 'environment' };
  if (MESSENGER.some((pattern) => pattern.test(line))) return { rank: 'messenger', category: null };
  if (MISSING_FILE.test(line)) return { rank: 'specific', category: 'packaging' };
  const tool = toolOfError(line);
  if (tool === null) return null;
  if (/^dpkg-source: |^error: (?:Architecture is|line \d)/.test(line))
    return { rank: 'specific', category: 'preparation' };
  // The values in a failed assertion may change with each run, and the name of the test does not.
  if (line.startsWith('E   ')) return { rank: 'vague', category: 'test' };
  return KIND_OF_TOOL[tool] ?? { rank: 'vague', category: null };
}

export function isFailedTest({ rank, category }: Cause): boolean {
  return rank === 'specific' && category === 'test';
}

export function showsLack(line: string): boolean {
  return LACKS.some((pattern) => pattern.test(line));
}

const STEP =
  /^ {3}(?:debian\/rules (?:override|execute_before|execute_after)_)?(dh_[a-z_]+)|^Executing\((%\w+)\)|^(Processing files): |^ (?:fakeroot )?debian\/rules (?:clean|build|binary)|^dpkg-buildpackage: (?:info: )?source package/;

const STAGES: [Exclude<FailureCategory, 'environment'>, RegExp][] = [
  [
    'preparation',
    /^dh_(?:auto_configure|autoreconf|update_autotools|auto_clean|clean|testdir|quilt)|^%(?:prep|conf|gen)/,
  ],
  ['compilation', /^dh_auto_build|^%build/],
  ['test', /^dh_auto_test|^%check/],
  ['packaging', /./],
];

/** Set if debhelper, dpkg-buildpackage or rpmbuild begins a step with this line. */
export function stepBegunBy(line: string): Pick<BuildError, 'stage'> | null {
  const match = STEP.exec(line);
  if (match === null) return null;
  const name = match[1] ?? match[2] ?? match[3] ?? '';
  return { stage: STAGES.find(([, pattern]) => pattern.test(name))?.[0] ?? null };
}
