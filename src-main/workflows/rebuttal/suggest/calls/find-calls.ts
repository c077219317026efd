import { loadTree, SUITES, type Blobs, type CaseVersion, type TestSets, type Tree } from '../../../../model/index.ts';
import { readLiterals } from '../reading/literals.ts';
import { readRecords, readVariants } from '../reading/samples.ts';
import { shortestSeeds } from '../searcher.ts';
import type { Value } from '../space/value.ts';
import type { Call, Language, Writer } from './language.ts';

const LARGEST_FILE_BYTES = 256 * 1024;

function spellingOf(call?: Call): { open: string; separator: string; close: string } {
  const [open, close] = call?.wrapper === undefined ? ['', ''] : [`${call.wrapper}(`, ')'];
  return { open: `${open}${call?.callee}(`, separator: ', ', close: `)${close}` };
}

/** An exact test such as `f(0) == 0` does not show that other results are exact, if another test allows a tolerance. */
function sharingTolerance(calls: readonly Call[]): Call[] {
  const near = new Map(calls.filter(({ isNear }) => isNear).map((call) => [call.callee, call]));
  return calls.map((call) =>
    call.wrapper === undefined ? { ...(near.get(call.callee) ?? call), args: call.args } : call,
  );
}

/** Calls of one function with the same number of arguments are read together. */
export function readCalls(calls: readonly Call[]): Value[] {
  const distinct = new Map(sharingTolerance(calls).map((call) => [JSON.stringify(call), call]));
  // A literal's JSON is some ten times as long as its source.
  const seeds = shortestSeeds([...distinct], ([json]) => json.length / 10).map(([, call]) => call);
  return readVariants(
    seeds,
    'call',
    ({ callee, args, wrapper }) => `${wrapper} ${callee} ${args.length}`,
    (group, role) =>
      readRecords(
        group.map(({ args }) => args),
        role,
        readLiterals,
        spellingOf(group[0]),
      ),
  );
}

/** The calls in a suite's files that go to the case's source. Null if there is none in this language. */
export function findCalls(
  blobs: Blobs,
  version: CaseVersion,
  sets: TestSets,
  language: Language,
): { seeds: Value[]; writer: Writer } | null {
  const textsOf = (tree: Tree): { path: string; text: string }[] =>
    tree.flatMap((entry) =>
      entry.kind === 'file' && entry.path.endsWith(language.extension) && entry.bytes <= LARGEST_FILE_BYTES
        ? { path: entry.path, text: blobs.read(entry.blob).toString('latin1').replaceAll('\r\n', '\n') }
        : [],
    );
  const files = textsOf(SUITES.flatMap((suite) => sets[suite]?.files ?? []));
  if (files.length === 0) return null;
  const source = textsOf(loadTree(blobs, version.source));
  const defined = new Set(source.flatMap(({ text }) => language.definedIn(text)));
  const tests = files.flatMap(({ text }) => {
    // A test's own helper may have the name of a function of the source, and a proposal would not have that helper.
    const own = new Set(language.definedIn(text));
    const calls = language.callsIn(text, defined).filter(({ callee }) => !own.has(callee));
    return calls.length > 0 ? { text, calls } : [];
  });
  const seeds = readCalls(tests.flatMap(({ calls }) => calls));
  if (seeds.length === 0) return null;
  return {
    seeds,
    writer: language.writer(
      tests.map(({ text }) => text),
      source.map(({ path }) => path),
    ),
  };
}
