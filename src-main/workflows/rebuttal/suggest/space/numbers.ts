import type { Dice } from './dice.ts';
import type { Role } from './roles.ts';
import { render, sizeOf, type Atom } from './value.ts';

const POWERS = [1, 10, 100, 1000, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 2 ** 7, 2 ** 8, 2 ** 15, 2 ** 16, 2 ** 31, 2 ** 32];
const DRAWS = 12;

interface Draw extends Pick<Role, 'least' | 'most'> {
  dice: Dice;
  now: number;
  /** A number that a test has in this role. */
  seen: number;
  /** Another number of the same input. */
  other: number;
  /** One in the last decimal place. */
  step: number;
}

const nudge = ({ dice, step }: Draw): number => dice.pick([-step, 0, step]);
const anySign = ({ dice }: Draw): number => dice.pick([1, -1]);

function withOtherDigit({ now, dice }: Draw): number {
  const digits = [...String(Math.trunc(Math.abs(now)))];
  const changed = digits.with(dice.roll(digits.length), String(dice.pick([0, 9, dice.roll(10)])));
  return (now < 0 ? -1 : 1) * Number(changed.join(''));
}

const WAYS: ((draw: Draw) => number)[] = [
  (draw) => draw.dice.pick([draw.least, draw.most]) + nudge(draw),
  (draw) => draw.now + nudge(draw),
  (draw) => draw.seen + nudge(draw),
  (draw) => draw.other + nudge(draw),
  ({ other }) => other,
  ({ now }) => -now,
  ({ dice }) => dice.pick([0, 0, 1, -1, 2, -2]),
  (draw) => anySign(draw) * (draw.dice.pick(POWERS) + nudge(draw)),
  (draw) => anySign(draw) * draw.dice.roll(10 ** (1 + draw.dice.roll(String(Math.trunc(draw.most)).length + 1))),
  ({ now, dice }) => now * dice.pick([2, 10, 1 / 2, 1 / 10]),
  ({ least, most, step, dice }) => least + step * dice.roll((most - least) / step + 1),
  withOtherDigit,
];

const decimalsOf = (text: string): number => text.split('.')[1]?.length ?? 0;

/** Writes the number with the decimals of `model`, and with a leading zero if the role has any. */
export function setNumber(atom: Atom, value: number, role: Role, model: string = atom.text): void {
  if (!(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) return;
  const text = value.toFixed(decimalsOf(model)).replace(/^-(?=[0.]+$)/, '');
  atom.text = /^\d$/.test(text) && role.choices.some((seen) => /^0\d/.test(seen)) ? `0${text}` : text;
}

/** Gives the atom a value that tends to find faults: an edge, a neighbour, a tie or a round number. */
export function redraw(atom: Atom, role: Role, others: readonly Atom[], dice: Dice, isWide: boolean): void {
  const { least, most } = role;
  for (let left = DRAWS; left > 0; left -= 1) {
    const model = render(dice.pick(role.values));
    const [now, seen, other] = [sizeOf(atom), Number(model), sizeOf(dice.pick(others))];
    const value = dice.pick(WAYS)({ least, most, dice, now, seen, other, step: 10 ** -decimalsOf(model) });
    if (isWide || (value >= least && value <= most)) return setNumber(atom, value, role, model);
  }
}
