import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashValue } from '../../../src-main/lib/hash.ts';
import { chainEntry } from '../../../src-main/model/journal/chain.ts';
import { standingEntries } from '../../../src-main/model/journal/decisions.ts';
import { compareJournals, settleMerge } from '../../../src-main/workflows/triage/journal/merge.ts';
import { undoings } from '../../../src-main/workflows/triage/journal/undo.ts';

let clock = 0;

function decide(journal, decision) {
  journal.push(
    chainEntry(journal.at(-1), { who: 'someone', when: new Date(clock++).toISOString(), why: 'Because.', decision }),
  );
  return journal;
}

const ruling = (caseId: string, word: string) => ({
  kind: 'finding',
  case: caseId,
  change: hashValue(1),
  rule: 'r',
  ruling: word,
});
const rulings = (journal) =>
  Object.fromEntries(standingEntries(journal).map(({ decision }) => [decision.case, decision.ruling]));

function merge(ours, theirs, side) {
  const compared = compareJournals(ours, theirs);
  const { imported, decisions } = settleMerge(compared, () => side);
  for (const entry of imported) ours.push(chainEntry(ours.at(-1), entry));
  for (const decision of decisions) decide(ours, decision);
  return compared;
}

test('rulings made apart conflict once, and the settlement travels back', () => {
  const [ada, bob] = [decide([], ruling('x', 'clear')), decide([], ruling('x', 'uphold'))];
  expect(() => merge(ada, bob, undefined)).toThrow('1 conflict must be settled');
  expect(merge(ada, bob, 'ours').conflicts).toHaveLength(1);
  expect(merge(bob, ada, undefined).conflicts).toEqual([]);
  expect([rulings(ada), rulings(bob)]).toEqual([{ x: 'clear' }, { x: 'clear' }]);
});

test('undoing a settlement opens the conflict again', () => {
  const [ada, bob] = [decide([], ruling('x', 'clear')), decide([], ruling('x', 'uphold'))];
  merge(ada, bob, 'ours');
  merge(bob, ada, undefined);
  decide(ada, { kind: 'undo', entry: ada.at(-1).id });
  expect(compareJournals(bob, ada).conflicts).toHaveLength(1);
});

test('a ruling made in knowledge of ours is no conflict', () => {
  const ada = decide([], ruling('x', 'clear'));
  merge(ada, decide([...ada], ruling('x', 'uphold')), undefined);
  expect(rulings(ada)).toEqual({ x: 'uphold' });
});

test('what belongs to one database is left out, and so is its undoing', () => {
  const bob = decide(decide([], { kind: 'rejudge', attempts: [7], ruling: 'apply', swaps: [] }), {
    kind: 'freeze',
    pins: hashValue(2),
  });
  decide(bob, { kind: 'undo', entry: bob[0].id });
  expect(compareJournals([], bob)).toMatchObject({ incoming: [], skipped: bob });
});

test('whatever three organizers do, merging twice adds nothing and two who exchange journals agree', () => {
  const who = fc.nat(2);
  const side = fc.constantFrom('ours', 'theirs');
  const step = fc.oneof(
    fc.record({ who, rules: fc.tuple(fc.constantFrom('x', 'y'), fc.constantFrom('clear', 'uphold', 'defer')) }),
    fc.record({ who, undoes: fc.nat(20) }),
    fc.record({ who, from: who, side }),
  );
  const property = fc.property(fc.array(step, { maxLength: 25, size: 'max' }), side, (steps, kept) => {
    const journals = [[], [], []];
    for (const { who, rules, undoes, from, side } of steps) {
      const journal = journals[who];
      const target = journal[undoes % journal.length];
      if (rules) decide(journal, ruling(...rules));
      else if (side) merge(journal, [...journals[from]], side);
      else if (target && !undoings(journal).has(target.id)) decide(journal, { kind: 'undo', entry: target.id });
    }
    const [ada, bob] = journals;
    merge(ada, bob, kept);
    expect(compareJournals(ada, bob)).toMatchObject({ incoming: [], conflicts: [], restated: [] });
    merge(bob, ada, undefined);
    expect(rulings(bob)).toEqual(rulings(ada));
  });
  fc.assert(property, { seed: 5, numRuns: 400 });
});
