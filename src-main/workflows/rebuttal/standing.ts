import type { TestRuling } from '../../competition/index.ts';
import { hashValue, type Hash } from '../../lib/index.ts';
import {
  loadAdversarialTest,
  partsOf,
  SUITES,
  type AdversarialTest,
  type AdversarialTrial,
  type CaseVersion,
} from '../../model/index.ts';
import type { Store } from '../../store/index.ts';
import { loadTestSets } from '../../trial/index.ts';
import type { Proposal } from './proposals/proposals.ts';

/** `unchecked` has not been tried on the case as it now stands. */
export type TestStatus = AdversarialTrial['status'] | 'duplicate' | 'unchecked';

export interface StandingTest extends Omit<Proposal, 'problem'> {
  status: TestStatus;
  message: string | null;
  content: AdversarialTest | null;
  trial: AdversarialTrial | null;
  /** What a decision names: the content, except for a copy of another test, whose rejection must not unseat that one. */
  subject: Hash;
  ruling: TestRuling | null;
  /** False for an accepted test whose file has since been edited or removed. */
  inFolder: boolean;
}

/** An accepted test keeps its name, with a part of its hash added once the name has gone to another test. */
function keptProposals(proposals: readonly Proposal[], rulings: ReadonlyMap<Hash, TestRuling>): Proposal[] {
  return [...rulings.values()].flatMap(({ decision: { ruling, test, name: decided, case: caseId } }) => {
    if (ruling !== 'accept' || proposals.some(({ hash, problem }) => hash === test && problem === null)) return [];
    const rivals = [...rulings.values()].filter(
      ({ decision }) => decision.name === decided && decision.ruling === 'accept',
    );
    const isTaken = rivals.length > 1 || proposals.some(({ id }) => id === decided);
    const id = isTaken ? `${decided}@${test.slice(0, 8)}` : decided;
    const [team = '', , ...name] = id.split('/');
    return { id, team, case: caseId, name: name.join('/'), hash: test, reason: null, problem: null };
  });
}

/** A ruling that was made on the test with its input rewritten stays in force, on that input, until it is undone. */
function asDecided(proposal: Proposal, rulings: ReadonlyMap<Hash, TestRuling>): Proposal {
  const { id, hash, formerHash } = proposal;
  if (hash === null || formerHash === undefined) return proposal;
  const isDecided = (content: Hash): boolean =>
    rulings.get(content)?.decision.name === id || rulings.has(hashValue([id, content]));
  return isDecided(formerHash) && !isDecided(hash) ? { ...proposal, hash: formerHash } : proposal;
}

function ownTests({ blobs }: Store, version: CaseVersion): Map<Hash, string> {
  const sets = loadTestSets(blobs, version);
  return new Map(
    SUITES.flatMap((suite): [Hash, string][] => [
      ...(sets[suite]?.tests ?? []).map((test): [Hash, string] => [
        partsOf(test).main,
        `the ${suite} test ${test.name}`,
      ]),
      ...(sets[suite]?.files ?? []).flatMap(({ path, blob }): [Hash, string][] =>
        version.settings.suite ? [[blob, `the ${suite} file ${path}`]] : [],
      ),
    ]),
  );
}

/** Where each of one case's tests stands. `version` is null when the case cannot take any. */
export function standingTests(
  store: Store,
  version: CaseVersion | null,
  read: readonly Proposal[],
  rulings: ReadonlyMap<Hash, TestRuling>,
): StandingTest[] {
  const key = version && store.adversarial.officialKey(version.hash);
  const inFolder = read.map((proposal) => asDecided(proposal, rulings));
  const proposals = [...inFolder, ...keptProposals(inFolder, rulings)];
  const own = version === null ? new Map<Hash, string>() : ownTests(store, version);
  const originals = new Map<Hash, string>();
  const seen = new Set<Hash>();
  // Of tests that repeat each other the original is one that was accepted, else one that was decided, else the first.
  const precedence = ({ id, hash }: Proposal): number => {
    const decision = rulings.get(hash ?? '')?.decision;
    return (decision?.ruling === 'accept' ? 2 : 0) + (decision?.name === id ? 1 : 0);
  };

  const stand = (proposal: Proposal): StandingTest => {
    const { id, hash, problem } = proposal;
    const content = hash !== null && store.blobs.has(hash) ? loadAdversarialTest(store.blobs, hash) : null;
    const isOriginal = hash !== null && problem === null && !seen.has(hash);
    const subject = isOriginal ? hash : hashValue([id, hash]);
    const ruling = rulings.get(subject) ?? null;
    const trial = hash !== null && key !== null && problem === null ? store.adversarial.trial(key, hash) : null;
    const standing = { ...proposal, content, trial, subject, ruling, inFolder: inFolder.includes(proposal) };
    if (isOriginal) seen.add(hash);
    if (problem !== null) return { ...standing, status: 'malformed', message: problem };
    if (trial === null || content === null) return { ...standing, status: 'unchecked', message: null };
    if (trial.status !== 'valid') return { ...standing, status: trial.status, message: trial.message };
    // A script does something else with other data, but an input has one right answer however it is written.
    const { main, data } = partsOf(content);
    const likeness = data.length === 0 ? main : hashValue([main, data.map(({ blob }) => blob)]);
    const original = own.get(likeness) ?? originals.get(likeness);
    if (original === undefined) originals.set(likeness, id);
    return original === undefined || ruling?.decision.ruling === 'accept'
      ? { ...standing, status: 'valid', message: null }
      : { ...standing, status: 'duplicate', message: `It repeats ${original}.` };
  };

  const stood = new Map(
    proposals.toSorted((a, b) => precedence(b) - precedence(a)).map((proposal) => [proposal, stand(proposal)]),
  );
  return proposals.flatMap((proposal) => stood.get(proposal) ?? []);
}
