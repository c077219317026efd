import { compareNatural } from '../../../../lib/index.ts';
import type { Dice } from './dice.ts';
import { redraw, setNumber } from './numbers.ts';
import type { Role, Roles } from './roles.ts';
import { copyOf, isGroup, isList, isNumber, render, sizeOf, type Atom, type Group, type Value } from './value.ts';

const WIDE_LENGTHS = [0, 1, 2, 3, 17, 100, 1000];
const WIDE_CHARACTERS = [...'azAZ09 .,-_'];

/** A copy of an input that is being changed in place. */
export interface Draft {
  /** Without the counts, which follow their lists. */
  parts: Value[];
  roles: Roles;
  dice: Dice;
  /** Whether the change may leave the ranges of the tests. */
  isWide: boolean;
}

const peersOf = (atom: Atom, { parts }: Draft): Atom[] =>
  parts.filter((part): part is Atom => part.role === atom.role && !isGroup(part));

function redrawAtom(atom: Atom, { parts, roles, dice, isWide }: Draft): void {
  const role = roles.of(atom);
  if (atom.kind !== 'number') {
    const isOutside = isWide && atom.kind === 'character' && dice.roll(2) === 0;
    atom.text = dice.pick(isOutside ? WIDE_CHARACTERS : role.choices);
  }
  // A number that several tests agree on is part of the format, however wide the search.
  else if (role.least < role.most || role.values.length === 1) redraw(atom, role, parts.filter(isNumber), dice, isWide);
}

const ATOMS: ((atom: Atom, draft: Draft) => void)[] = [
  redrawAtom,
  redrawAtom,
  (atom, draft) => peersOf(atom, draft).forEach((peer) => redrawAtom(peer, draft)),
  (atom, draft) => {
    const few = [atom.text, draft.dice.pick(draft.roles.of(atom).choices)];
    for (const peer of peersOf(atom, draft)) peer.text = draft.dice.pick(few);
  },
];

const NUMBERS: ((atom: Atom, draft: Draft) => void)[] = [
  (_, draft) => draft.parts.filter(isNumber).forEach((number) => redrawAtom(number, draft)),
  (atom, draft) => {
    const sign = draft.dice.pick([1, -1]);
    for (const peer of peersOf(atom, draft)) setNumber(peer, sign * Math.abs(sizeOf(peer)), draft.roles.of(peer));
  },
  (atom, { parts, roles, dice }) => {
    const other = dice.pick(parts.filter(isNumber));
    const value = sizeOf(other);
    setNumber(other, sizeOf(atom), roles.of(other));
    setNumber(atom, value, roles.of(atom));
  },
];

function someLength({ least, most }: Role, { dice, isWide }: Draft): number {
  return dice.pick(isWide ? WIDE_LENGTHS : [least, most, least + dice.roll(most - least + 1)]);
}

const LISTS: ((items: Value[], role: Role, draft: Draft) => Value[])[] = [
  (items, _, { dice }) => items.toSpliced(dice.roll(items.length), 1),
  (items, role, draft) => items.slice(0, someLength(role, draft)),
  (items, role, { dice }) => items.toSpliced(dice.roll(items.length + 1), 0, dice.pick(role.items)),
  (items, _, { dice }) => {
    const at = dice.roll(items.length);
    return [...items.slice(0, at + 1), ...items.slice(at)];
  },
  (_, role, draft) => Array.from({ length: someLength(role, draft) }, () => draft.dice.pick(role.items)),
  (items, role, { dice }) => {
    const donor = dice.pick(role.values.filter(isGroup)).items;
    return [...items.slice(0, dice.roll(items.length + 1)), ...donor.slice(dice.roll(donor.length))];
  },
  (items) => items.toReversed(),
  (items) =>
    items.toSorted((a, b) => parseFloat(render(a)) - parseFloat(render(b)) || compareNatural(render(a), render(b))),
  (items, _, { dice }) =>
    items
      .map((item) => ({ item, key: dice.roll(1e9) }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item),
];

/** Changes one part, with each role as likely as any other. Returns the list if the part is one. */
export function mutate(draft: Draft): Group | null {
  const { roles, dice } = draft;
  const changeable = draft.parts.filter((part) =>
    isGroup(part)
      ? isList(part) && roles.of(part).items.length > 0
      : part.kind !== 'word' || roles.of(part).choices.length > 1,
  );
  if (changeable.length === 0) return null;
  const role = dice.pick([...new Set(changeable.map((part) => part.role))]);
  const part = dice.pick(changeable.filter((each) => each.role === role));
  if (!isGroup(part)) {
    dice.pick(isNumber(part) ? [...ATOMS, ...NUMBERS] : ATOMS)(part, draft);
    return null;
  }
  part.items = dice.pick(LISTS)(part.items, roles.of(part), draft).map(copyOf);
  return part;
}
