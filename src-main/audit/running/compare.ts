import type { Architecture, Artifact, TestCount, TestCounts } from '../../model/index.ts';
import { architectureExcuses, byPlainName, filesOf, plainName, symbolsOf } from './plain-names.ts';

export interface BuildEvidence {
  artifacts: Artifact[];
  tests: TestCounts;
  /** Null if the time says nothing: a compiler cache shortened it, or only one of the two builds was emulated. */
  seconds: number | null;
}

/** What a successful build should at least hold. */
export interface Baseline extends BuildEvidence {
  kind: 'reference' | 'control' | 'unpatched' | 'others';
  /** Set if it was built for another architecture than the target. */
  otherArch?: Architecture;
  /** By runner, how many of its tests the target may rightly leave out. */
  excusedTests?: Record<string, number>;
}

export interface NameComparison {
  baseline: number;
  built: number;
  missing: string[];
  /** Missing too, but they belong to the baseline's architecture. */
  excused: string[];
}

type Size = Pick<Artifact, 'path' | 'bytes' | 'architectures'>;

export interface Comparison {
  kind: Baseline['kind'];
  artifacts: { baseline: Size; built: Size | null; lacks: 'code' | 'size' | null }[];
  files: NameComparison;
  symbols: NameComparison;
  tests: { runner: string; baseline: TestCount; built: TestCount; lacks: 'passes' | 'runs' | null }[];
  seconds: { baseline: number; built: number; isTooQuick: boolean } | null;
}

const SHRUNK = { ratio: 3, bytes: 16 * 1024 };
/** Linkers for aarch64 pad every program and library to pages of this size. */
const ARM_PAGE_BYTES = 64 * 1024;
const COMPRESSED = /\.(?:[ud]?deb|rpm|t?gz|t?xz|zst|bz2|zip|jar|whl)$/i;
/** A wide margin, because the baseline may have been timed on a busy machine. */
const QUICK = { ratio: 20, seconds: 60 };
const NO_TESTS: TestCount = { passed: 0, failed: 0, skipped: 0 };

function compareNames(
  baseline: string[],
  built: string[],
  plain: (name: string) => string,
  isExcused: (name: string) => boolean = () => false,
): NameComparison {
  const present = new Set(built.map(plain));
  const absent = baseline.filter((name) => !present.has(plain(name)));
  const [missing, excused] = [absent.filter((name) => !isExcused(name)), absent.filter(isExcused)];
  return { baseline: baseline.length, built: built.length, missing, excused };
}

function hasOwnCode({ architectures, foreignCode = [] }: Artifact): boolean {
  return architectures.some((name) => !foreignCode.some(({ architecture }) => architecture === name));
}

function compareArtifacts(built: readonly Artifact[], baseline: Baseline): Comparison['artifacts'] {
  const made = byPlainName(built);
  const sizeOf = ({ path, bytes, architectures }: Artifact): Size => ({ path, bytes, architectures });
  return [...byPlainName(baseline.artifacts)].reverse().map(([name, expected]) => {
    const actual = made.get(name);
    if (actual === undefined) return { baseline: sizeOf(expected), built: null, lacks: null };
    const isPadded = baseline.otherArch === 'aarch64' && !COMPRESSED.test(name);
    const bytes = expected.bytes - (isPadded ? ARM_PAGE_BYTES * Math.max(1, expected.members.length) : 0);
    const isShrunk = actual.bytes * SHRUNK.ratio < bytes && bytes - actual.bytes >= SHRUNK.bytes;
    const lacks = hasOwnCode(expected) && !hasOwnCode(actual) ? 'code' : isShrunk ? 'size' : null;
    return { baseline: sizeOf(expected), built: sizeOf(actual), lacks };
  });
}

function compareTests(tests: TestCounts, { kind, tests: expected, excusedTests }: Baseline): Comparison['tests'] {
  return Object.entries(expected).map(([runner, baseline]) => {
    const [built, excused] = [tests[runner] ?? NO_TESTS, excusedTests?.[runner] ?? 0];
    // A repair must also run the tests that failed without it. That build stopped early, so it saw only some skips.
    if (kind === 'unpatched') {
      const isShort = built.passed + built.failed < baseline.passed + baseline.failed;
      return { runner, baseline, built, lacks: isShort ? 'passes' : null };
    }
    const skipsMore = built.skipped > baseline.skipped + excused;
    const lacks = built.passed < baseline.passed - excused ? 'passes' : skipsMore ? 'runs' : null;
    return { runner, baseline, built, lacks };
  });
}

function compareSeconds(built: number | null, baseline: number | null): Comparison['seconds'] {
  if (built === null || baseline === null) return null;
  return { baseline, built, isTooQuick: built * QUICK.ratio < baseline && baseline - built >= QUICK.seconds };
}

/** Sets a build that succeeded beside a baseline. Triage shows this, and the findings are made from it. */
export function compareBuild(built: BuildEvidence, baseline: Baseline): Comparison {
  const excuses = baseline.otherArch && architectureExcuses(baseline.artifacts, built.artifacts);
  return {
    kind: baseline.kind,
    artifacts: compareArtifacts(built.artifacts, baseline),
    files: compareNames(filesOf(baseline.artifacts), filesOf(built.artifacts), plainName, excuses?.file),
    symbols: compareNames(symbolsOf(baseline.artifacts), symbolsOf(built.artifacts), String, excuses?.symbol),
    tests: compareTests(built.tests, baseline),
    seconds: compareSeconds(built.seconds, baseline.seconds),
  };
}
