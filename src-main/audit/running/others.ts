import { compareText, groupBy, hashValue } from '../../lib/index.ts';
import type { Artifact, BuildOutline, TestCounts } from '../../model/index.ts';
import type { Baseline, BuildEvidence } from './compare.ts';
import { byPlainName, filesOf, plainName, symbolsOf } from './plain-names.ts';

/** So that one team cannot have its rivals questioned by adding files or by printing figures. */
const LEAST_WITNESSES = 2;

export function outlineOf({ artifacts, tests }: BuildEvidence): BuildOutline {
  const sizes = [...byPlainName(artifacts)]
    .map(([name, { bytes, architectures }]) => [name, Math.round(Math.log2(bytes + 1)), architectures].join())
    .sort(compareText);
  const names = [filesOf(artifacts).map(plainName), symbolsOf(artifacts)].map((list) => list.sort(compareText));
  return { shape: hashValue([sizes, names]), tests };
}

/** The names that are in at least `quorum` of the lists, each in the spelling that sorts first. */
function common(lists: readonly string[][], quorum: number, plain: (name: string) => string): string[] {
  const seen = new Map<string, { name: string; lists: number }>();
  for (const list of lists) {
    for (const [key, name] of new Map(list.map((each) => [plain(each), each]))) {
      const before = seen.get(key) ?? { name, lists: 0 };
      seen.set(key, { name: name < before.name ? name : before.name, lists: before.lists + 1 });
    }
  }
  return [...seen.values()].flatMap(({ name, lists: count }) => (count >= quorum ? name : [])).sort(compareText);
}

function commonArtifacts(builds: readonly BuildEvidence[], quorum: number): Artifact[] {
  const all = builds.flatMap(({ artifacts }) => [...byPlainName(artifacts).values()]);
  all.sort((a, b) => b.bytes - a.bytes || compareText(a.path, b.path));
  return [...groupBy(all, ({ path }) => plainName(path)).values()].flatMap((versions) => {
    const typical = versions[quorum - 1];
    if (typical === undefined) return [];
    const shared = (key: 'architectures' | 'members' | 'symbols', plain: (name: string) => string = String): string[] =>
      common(
        versions.map((version) => version[key]),
        quorum,
        plain,
      );
    const [architectures, members, symbols] = [
      shared('architectures'),
      shared('members', plainName),
      shared('symbols'),
    ];
    return { ...typical, architectures, members, symbols };
  });
}

function commonTests(builds: readonly BuildEvidence[], quorum: number): TestCounts {
  const counts = builds.flatMap(({ tests }) => Object.entries(tests)).sort(([a], [b]) => compareText(a, b));
  return Object.fromEntries(
    [...groupBy(counts, ([runner]) => runner)].flatMap(([runner, reports]) => {
      const passed = reports.map(([, count]) => count.passed).sort((a, b) => b - a)[quorum - 1];
      const skipped = reports.map(([, count]) => count.skipped).sort((a, b) => a - b)[quorum - 1];
      return passed === undefined || skipped === undefined ? [] : [[runner, { passed, failed: 0, skipped }]];
    }),
  );
}

/**
 * Given one successful build for each team, what at least two and at least half of any team's rivals have. The order
 * of the builds does not matter. Null if they are too few.
 */
export function baselineOfOthers(builds: readonly BuildEvidence[]): Baseline | null {
  if (builds.length <= LEAST_WITNESSES) return null;
  const quorum = Math.max(LEAST_WITNESSES, Math.ceil((builds.length - 1) / 2));
  return {
    kind: 'others',
    artifacts: commonArtifacts(builds, quorum),
    tests: commonTests(builds, quorum),
    seconds: null,
  };
}
