// A suggestion may demand no more of a result than the case's own test does. After `sorted(f(1))`, `f(1) > 0` or a wide
// tolerance, other results than the reference's would be right too. The code here has no text in its strings.
import { RELATIVE_TOLERANCE } from './answers.ts';
import { TEST_BEGINS } from './language.ts';

/** `nearness` is equality within a tight tolerance. `truth` asks only whether the result counts as true. */
export type Comparison = 'equality' | 'nearness' | 'truth';

const EQUALITY_ASSERTION = /\bassert(Equals?|ArrayEquals|(List|Tuple|Dict|Almost)Equal)\s*$/;
const TRUTH_ASSERTION = /\bassert(True|False)\s*$/;
const FARTHEST_BRACKET = 4000;

const depthStep = (character: string): number => Number('([{'.includes(character)) - Number(')]}'.includes(character));

/** The place of the first of `stops` outside inner brackets, or of the bracket that closes around `start`. */
export function endOf(code: string, start: number, stops: string = ''): number {
  let at = start;
  for (let depth = 0; at < code.length; at += 1) {
    depth += depthStep(code.charAt(at));
    if (depth < 0 || (depth === 0 && stops.includes(code.charAt(at)))) break;
  }
  return at;
}

/** The place of the bracket that is open at `start`. Null at the level of statements. */
function openBracket(code: string, start: number): number | null {
  for (let [at, depth] = [start - 1, 0]; at >= Math.max(0, start - FARTHEST_BRACKET); at -= 1) {
    depth += depthStep(code.charAt(at));
    if (depth > 0) return code.charAt(at) === '{' ? null : at;
  }
  return null;
}

function argumentsAt(code: string, bracket: number): string[] {
  const found: string[] = [];
  for (let at = bracket; at === bracket || code.charAt(at) === ',';)
    found.push(code.slice(at + 1, (at = endOf(code, at + 1, ','))).trim());
  return found.filter(Boolean);
}

/** Whether an argument such as `1e-9`, `abs=1e-6` or `places=7` allows no more than a suggestion does. */
function isTight(tolerance: string): boolean {
  const value = Number(tolerance.replace(/^\w+\s*=|[fd]$/gi, ''));
  return tolerance.startsWith('places') ? 1 / 10 ** value <= RELATIVE_TOLERANCE : value <= RELATIVE_TOLERANCE;
}

/** `before` and `after` are the rest of an asserted condition. */
function inCondition(before: string, after: string): Comparison | null {
  if (/^(not|!)?$/.test(before) && after === '') return 'truth';
  const isLeft = before === '' && /^(==|is\s+(True|False)$)/.test(after);
  const other = isLeft ? after : before;
  if (!(isLeft || (after === '' && before.endsWith('=='))) || /\b(or|not|if)\b|\|\||^!/.test(other)) return null;
  const approx = /\bapprox\(/.exec(other);
  if (approx === null) return 'equality';
  const tolerances = argumentsAt(other, approx.index + approx[0].length - 1).slice(1);
  return tolerances.every(isTight) ? 'nearness' : null;
}

function inBrackets(code: string, bracket: number, start: number, end: number): Comparison | null {
  const name = code.slice(Math.max(0, bracket - 40), bracket);
  let from = bracket + 1;
  while (endOf(code, from, ',') < start) from = endOf(code, from, ',') + 1;
  const [before, after] = [code.slice(from, start).trim(), code.slice(end, endOf(code, end, ',')).trim()];
  if (TRUTH_ASSERTION.test(name))
    return /False\s*$/.test(name) && before + after !== '' ? null : inCondition(before, after);
  if (!EQUALITY_ASSERTION.test(name) || before + after !== '') return null;
  // What is left beside the two values and a message is a tolerance.
  const values = argumentsAt(code, bracket).filter((each) => !/^(msg\s*=|f?["'])/.test(each));
  const isAlmost = /AlmostEqual\s*$/.test(name);
  // A bare number is a count of decimal places in `assertAlmostEqual`, and a distance in JUnit.
  const tolerances = values.slice(2).map((each) => (isAlmost ? each.replace(/^\d/, 'places=$&') : each));
  if (!tolerances.every(isTight)) return null;
  return isAlmost || tolerances.length > 0 ? 'nearness' : 'equality';
}

/** How a test compares the expression from `start` to `end`, or the variable that gets it. Null for any looser way. */
export function comparisonOf(code: string, start: number, end: number): Comparison | null {
  const bracket = openBracket(code, start);
  if (bracket !== null) return inBrackets(code, bracket, start, end);
  const line = code.slice(code.lastIndexOf('\n', start) + 1, start);
  const before = (line.split(';').at(-1) ?? '').trim();
  const after = code.slice(end, endOf(code, end, ',;\n')).trim();
  if (/^assert\b/.test(before)) return inCondition(before.slice('assert'.length).trim(), after);

  const variable = /(?<![\w.]|,\s*)(\w+)\s*=$/.exec(before)?.[1];
  if (variable === undefined || after !== '') return null;
  // Only the first use counts, since it may be one that changes the result, as `got.sort()` does.
  const use = new RegExp(`\\b${variable}\\b|${TEST_BEGINS.source}`).exec(code.slice(end));
  return use?.[0] === variable ? comparisonOf(code, end + use.index, end + use.index + variable.length) : null;
}
