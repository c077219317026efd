import { auditAgainstOthers, baselineOfOthers, type Baseline, type BuildEvidence } from '../audit/index.ts';
import { artifactsOf, unlessLost } from '../calibration/index.ts';
import { compareText, groupBy, hashValue, type Hash } from '../lib/index.ts';
import type { Attempt, Blobs, BuildOutline, Finding, PatchFacts, Snapshot } from '../model/index.ts';

interface Success extends BuildOutline {
  artifacts: Hash;
}

const MOST_CASES_REMEMBERED = 5000;
/** By the hash of a case's successes, since every snapshot asks again. */
const remembered = new Map<Hash, Map<string, Finding[]>>();

/** A patch has an outline only if it passed everything, on a case with no reference and no control. */
function successOf({ outline, build }: PatchFacts): Success[] {
  return outline === undefined || build === null ? [] : [{ ...outline, artifacts: build.artifacts }];
}

const likenessOf = ({ shape, tests }: BuildOutline): string => shape + JSON.stringify(tests);
const inOrder = (successes: Success[]): Success[] =>
  successes.sort((a, b) => compareText(a.artifacts + likenessOf(a), b.artifacts + likenessOf(b)));
const successesOf = ({ facts }: Attempt): Success[] => facts.patches.flatMap(successOf);
/** A team counts once, however many patches it has. */
const witnessesOf = (attempts: readonly Attempt[]): Success[] =>
  inOrder(attempts.flatMap((attempt) => successesOf(attempt).slice(0, 1)));

/** Reads one list of artifacts for each shape. */
function reader(blobs: Blobs): (success: Success) => BuildEvidence {
  const read = new Map<string, BuildEvidence['artifacts']>();
  return (success) => {
    const artifacts = read.get(success.shape) ?? artifactsOf(blobs, success);
    read.set(success.shape, artifacts);
    return { artifacts, tests: success.tests, seconds: null };
  };
}

/** What most of these attempts on one case built. Null if too few of them succeeded. */
export function baselineOfAttempts(blobs: Blobs, attempts: readonly Attempt[]): Baseline | null {
  return baselineOfOthers(witnessesOf(attempts).map(reader(blobs)));
}

function findingsByLikeness(blobs: Blobs, attempts: readonly Attempt[]): Map<string, Finding[]> {
  const [successes, witnesses] = [inOrder(attempts.flatMap(successesOf)), witnessesOf(attempts)];
  const kinds = new Map(successes.map((success) => [likenessOf(success), success]));
  if (kinds.size < 2) return new Map();
  const key = hashValue([successes, witnesses]);
  const known = remembered.get(key);
  if (known !== undefined) return known;
  const evidenceOf = reader(blobs);
  const others = baselineOfOthers(witnesses.map(evidenceOf));
  const findings = new Map(
    [...kinds].map(([kind, success]) => [kind, others ? auditAgainstOthers(evidenceOf(success), others) : []]),
  );
  if (remembered.size >= MOST_CASES_REMEMBERED) remembered.clear();
  remembered.set(key, findings);
  return findings;
}

/** Questions a success that holds less than most others on its case. It is derived here, so the order of judging cannot matter. */
export function withOtherTeams(blobs: Blobs, snapshot: Snapshot): Snapshot {
  const outlined = snapshot.results.filter(({ facts }) => facts.patches.some(({ outline }) => outline !== undefined));
  if (outlined.length === 0) return snapshot;
  const byVersion = new Map(
    [...groupBy(outlined, ({ caseVersion }) => caseVersion)].map(([version, attempts]) => [
      version,
      unlessLost(() => findingsByLikeness(blobs, attempts)),
    ]),
  );
  const results = snapshot.results.map((result) => {
    const foundIn = ({ outline }: PatchFacts): Finding[] =>
      (outline && byVersion.get(result.caseVersion)?.get(likenessOf(outline))) ?? [];
    if (result.facts.patches.every((patch) => foundIn(patch).length === 0)) return result;
    const patches = result.facts.patches.map((patch) => ({
      ...patch,
      findings: [...patch.findings, ...foundIn(patch)],
    }));
    return { ...result, facts: { ...result.facts, patches } };
  });
  return { ...snapshot, results };
}
