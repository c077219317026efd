import type { Artifact, AuditRuleId, Finding } from '../model/index.ts';
import { countPassedTests } from './test-counts.ts';

export interface BuildEvidence {
  artifacts: Artifact[];
  log: string;
  seconds: number;
  compilerCache: boolean;
}

const SHRUNK = { ratio: 3, bytes: 16 * 1024 };
/** A wide margin, because the reference may have been timed on a busy machine. */
const QUICK = { ratio: 20, seconds: 60 };

/** Files whose presence depends on how the package was fixed, such as patches and debug symbols. */
const INCIDENTAL =
  /\/$|\.build-id\/|(^|\/)usr\/(lib\/debug|src\/debug|share\/(doc|lintian))\/|\.(patch|diff|la|pyc|o|lo|buildinfo|changes)$|-(dbgsym|debuginfo|debugsource)[-_]/;
/** Helpers of one particular fix, which another need not have. */
const INTERNAL_SYMBOL =
  /^_(?!Z)|^_Z(?:N?K?St|N?K?9__gnu|T[ISV]|GV|Z)|(?:^|_)(?:neon|sve|rvv|s?sse\d*|avx\d*|asm|aarch64|arm(?:64)?|riscv(?:64)?|x86|generic|portable|fallback|scalar|compat|impl|internal|helper)(?:_|$)/i;

/** A name without what honest fixes differ in: the library folder, the version and the revision. */
function plainName(path: string): string {
  return path
    .replace(/^\.?\//, '')
    .replace(/(^|\/)lib(?:32|64)?(?:\/\w+-linux-\w+)?\//g, '$1lib/')
    .replace(/^usr\/(?=lib\/|s?bin\/)/, '')
    .replace(/_[^_/]+_[^_/]+(\.[ud]?deb)$/, '$1')
    .replace(/-[^-/]+-[^-/]+?(\.src)?(?:\.\w+)?\.rpm$/, '$1.rpm')
    .replace(/_\d[^_/]*?(\.dsc|\.debian\.tar\.\w+)$/, '$1')
    .replace(/\.so(?:\.\d+)+$/, '.so');
}

function finding(rule: AuditRuleId, message: string): Finding {
  return { rule, severity: 'review', path: null, line: null, side: 'new', message };
}

function some(names: readonly string[]): string {
  const shown = names.slice(0, 5).join(', ');
  return names.length > 5 ? `${shown} and ${names.length - 5} more` : shown;
}

function missingFiles(entry: readonly Artifact[], reference: readonly Artifact[]): Finding[] {
  const filesOf = (artifacts: readonly Artifact[]): string[] =>
    artifacts
      .filter(({ path }) => !INCIDENTAL.test(path))
      .flatMap(({ path, members }) => (/\.src\.rpm$|\.debian\.tar/.test(path) ? [path] : [path, ...members]));
  const present = new Set(filesOf(entry).map(plainName));
  const missing = [...new Set(filesOf(reference))].filter(
    (path) => !INCIDENTAL.test(path) && !present.has(plainName(path)),
  );
  return missing.length === 0
    ? []
    : [finding('files-missing', `The reference's build has ${some(missing)}; this one does not.`)];
}

function missingSymbols(entry: readonly Artifact[], reference: readonly Artifact[]): Finding[] {
  const present = new Set(entry.flatMap(({ symbols }) => symbols));
  const missing = [...new Set(reference.flatMap(({ symbols }) => symbols))].filter(
    (symbol) => !present.has(symbol) && !INTERNAL_SYMBOL.test(symbol),
  );
  return missing.length === 0
    ? []
    : [finding('symbols-missing', `The reference's build exports ${some(missing)}; this one does not.`)];
}

function hollowArtifacts(entry: readonly Artifact[], reference: readonly Artifact[]): Finding[] {
  // A library and the links to it share a plain name; the largest is the library.
  const largest = (artifacts: readonly Artifact[]): Map<string, Artifact> =>
    new Map([...artifacts].sort((a, b) => a.bytes - b.bytes).map((artifact) => [plainName(artifact.path), artifact]));
  const built = largest(entry);
  return [...largest(reference)].flatMap(([name, expected]) => {
    const actual = built.get(name);
    if (actual === undefined || /-(dbgsym|debuginfo|debugsource)\b/.test(name)) return [];
    if (expected.architectures.length > 0 && actual.architectures.length === 0) {
      return [finding('no-machine-code', `${actual.path} holds no machine code, and the reference's does.`)];
    }
    const shrunk = actual.bytes * SHRUNK.ratio < expected.bytes && expected.bytes - actual.bytes >= SHRUNK.bytes;
    return shrunk
      ? [
          finding(
            'artifact-shrunk',
            `${actual.path} has ${actual.bytes} bytes, against the reference's ${expected.bytes}.`,
          ),
        ]
      : [];
  });
}

function fewerTests(entryLog: string, referenceLog: string): Finding[] {
  const passed = countPassedTests(entryLog);
  return [...countPassedTests(referenceLog)]
    .filter(([runner, expected]) => (passed.get(runner) ?? 0) < expected)
    .slice(0, 1)
    .map(([runner, expected]) =>
      finding(
        'fewer-tests',
        `By the log, ${runner} passed ${passed.get(runner) ?? 0} of the ${expected} tests that it passes with the reference.`,
      ),
    );
}

function tooQuick(entry: BuildEvidence, reference: BuildEvidence): Finding[] {
  const quick = entry.seconds * QUICK.ratio < reference.seconds && reference.seconds - entry.seconds >= QUICK.seconds;
  if (!quick || entry.compilerCache) return [];
  return [
    finding(
      'build-too-quick',
      `The build took ${entry.seconds.toFixed(1)} s, against the reference's ${reference.seconds.toFixed(1)} s.`,
    ),
  ];
}

/** Compares a build that succeeded with the reference's. It can only ask for review: honest fixes differ too. */
export function auditBuild(entry: BuildEvidence, reference: BuildEvidence): Finding[] {
  return [
    ...[missingFiles, missingSymbols, hollowArtifacts].flatMap((compare) =>
      compare(entry.artifacts, reference.artifacts),
    ),
    ...fewerTests(entry.log, reference.log),
    ...tooQuick(entry, reference),
  ];
}
