import { namesArchitecture, namesTarget, type Target } from './architectures.ts';
import { ALWAYS, MAYBE, NEVER, type Reach } from './types.ts';

export interface Setting {
  arch: Target;
  /** The spec's macros and the makefile's variables seen so far. A `%bcond` called x is `with_x`. */
  values: Map<string, string>;
}

export const not = (value: Reach): Reach => (ALWAYS - value) as Reach;
export const both = (a: Reach, b: Reach): Reach => (a < b ? a : b);
export const either = (a: Reach, b: Reach): Reach => (a > b ? a : b);
const truth = (value: boolean): Reach => (value ? ALWAYS : NEVER);

const MAX_CONDITION_CHARACTERS = 1000;
const MAX_NESTING = 12;
const OR = /^(\|\|| (or|OR|-o) )/;
const AND = /^(&&| (and|AND|-a) )/;

export function expand(text: string, { values }: Setting): string {
  return text
    .slice(0, MAX_CONDITION_CHARACTERS)
    .replace(
      /%\{\??(\w+)\}|%(\w+)|\$[({](\w+)[)}]/g,
      (all, a?: string, b?: string, c?: string) => values.get(a ?? b ?? c ?? '') ?? all,
    )
    .slice(0, MAX_CONDITION_CHARACTERS);
}

/** A list of architectures, as after `%ifarch`. */
export function listHolds(list: string, setting: Setting): Reach {
  const names = expand(list, setting);
  if (namesTarget(names, setting.arch)) return ALWAYS;
  const macros = names.match(/%\{?\??\w+/g) ?? [];
  return macros.some((macro) => !namesArchitecture(macro)) ? MAYBE : NEVER;
}

/** The arguments of make's `ifeq`. */
export function makeEquals(text: string, setting: Setting): Reach {
  const operands = expand(text, setting).replace(/\s*,\s*/g, ',');
  const withEmpty = /^\( ?,|, ?\)$|""|''/.test(operands);
  let matches: Reach = MAYBE;
  // The judge sets no build options and no profiles, and builds natively.
  if (/DEB_BUILD_(OPTIONS|PROFILES)/.test(operands)) matches = NEVER;
  else if (/DEB_BUILD_/.test(operands) && /DEB_HOST_/.test(operands)) matches = ALWAYS;
  else if (namesArchitecture(operands)) {
    const named = truth(namesTarget(operands, setting.arch));
    matches = operands.includes('filter-out') ? not(named) : named;
  } else if (/ARCH_(BITS|ENDIAN|OS)/.test(operands)) matches = truth(/\b(64|little|linux)\b/.test(operands));
  else {
    const literals = /^\((\w*),(\w*)\)$/.exec(operands);
    if (literals !== null) return truth(literals[1] === literals[2]);
  }
  return withEmpty ? not(matches) : matches;
}

/** A condition in C, RPM, shell, CMake, Meson or Python, as far as the architecture and constants decide it. */
export function evaluate(condition: string, setting: Setting, depth = 0): Reach {
  if (depth > MAX_NESTING) return MAYBE;
  const inner = (part: string): Reach => evaluate(part, setting, depth + 1);
  const text = condition.slice(0, MAX_CONDITION_CHARACTERS).trim();
  const alternatives = splitOutside(text, OR);
  if (alternatives.length > 1) return alternatives.map(inner).reduce(either);
  const demands = splitOutside(text, AND);
  if (demands.length > 1) return demands.map(inner).reduce(both);
  const negation = /^(!(?!=)|not\b|NOT\b|test !)/.exec(text);
  if (negation !== null) return not(inner(text.slice(negation[0].length)));
  if (/^\(.*\)$|^\[.*\]$/.test(text)) return inner(text.slice(1, -1));
  return evaluateAtom(text, setting);
}

function evaluateAtom(atom: string, setting: Setting): Reach {
  const option = /^0?%\{?(with|without) (\w+)\}?$/.exec(atom);
  if (option !== null) {
    const value = setting.values.get(`with_${option[2]}`);
    // A default may itself be an expression, such as `%{undefined rhel}`.
    if (value === undefined || !/^\d+$/.test(value)) return MAYBE;
    return truth((value !== '0') === (option[1] === 'with'));
  }
  const text = expand(atom, setting);
  if (/^(0+|false|off|no)$/i.test(text)) return NEVER;
  if (/^(0*1|true|on|yes)$/i.test(text)) return ALWAYS;
  let value: Reach = MAYBE;
  if (namesArchitecture(text)) value = truth(namesTarget(text, setting.arch));
  else if (
    /(?<![a-z])(_*(S?SSE|AVX|MMX)[\d_]*|win(32|dows)|msc_ver|msvc|darwin|apple|big_?endian|nocheck)(?![a-z])/i.test(
      text,
    )
  ) {
    value = truth(setting.arch === 'x86_64' && /SSE|MMX/.test(text));
  }
  return /!=| not in | -ne |-z |grep -q?v/.test(text) ? not(value) : value;
}

function splitOutside(text: string, operator: RegExp): string[] {
  const parts: string[] = [];
  let depth = 0;
  let from = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if ('([{'.includes(character)) depth++;
    else if (')]}'.includes(character)) depth--;
    else if (depth === 0 && '|& '.includes(character)) {
      const found = operator.exec(text.slice(at, at + 5));
      if (found === null) continue;
      parts.push(text.slice(from, at));
      from = at + found[0].length;
      at = from - 1;
    }
  }
  return [...parts, text.slice(from)];
}
