import { namesArchitecture, namesTarget } from './architectures.ts';
import { evaluate, expand, listHolds, makeEquals, not, type Setting } from './conditions.ts';
import type { FileKind } from './file-kind.ts';
import { ALWAYS, MAYBE, NEVER, type Reach } from './types.ts';

/** `inline` governs its own line only. */
export type Directive = { step: 'if' | 'elif' | 'inline'; holds: Reach } | { step: 'else' | 'end' };
type Reader = (code: string, setting: Setting) => Directive | null;

const stepOf = (elif: string | undefined): 'if' | 'elif' => (elif === undefined ? 'if' : 'elif');

const rpm: Reader = (code, setting) => {
  if (/^%(else|endif)\b/.test(code)) return { step: code.startsWith('%else') ? 'else' : 'end' };
  const [, elif, test, rest = ''] = /^%(el)?if(n?arch|n?os)?\b(.*)/.exec(code) ?? [];
  if (rest === '') return null;
  if (test === undefined) return { step: stepOf(elif), holds: evaluate(rest, setting) };
  const listed = test.endsWith('os') ? MAYBE : listHolds(rest, setting);
  return { step: stepOf(elif), holds: test.startsWith('n') ? not(listed) : listed };
};

const make: Reader = (code, setting) => {
  if (/^(else|endif( !?\w+)?)$/.test(code)) return { step: code === 'else' ? 'else' : 'end' };
  const automake = /^if (!?\w+)$/.exec(code)?.[1];
  if (automake !== undefined) return { step: 'if', holds: evaluate(automake, setting) };
  const [, elif, negated, test, rest = ''] = /^(else )?if(n)?(eq|def)\b ?(.*)/.exec(code) ?? [];
  if (test === undefined) return null;
  const holds = test === 'eq' ? makeEquals(rest, setting) : MAYBE;
  return { step: stepOf(elif), holds: negated === undefined ? holds : not(holds) };
};

const shell: Reader = (code, setting) => {
  if (/^(fi|esac)\b/.test(code)) return { step: 'end' };
  if (code === 'else') return { step: 'else' };
  if (/^case .* in$/.test(code)) return { step: 'if', holds: NEVER };
  const [, elif, condition] = /^@?(el)?if (.{1,500}?)(; ?then\b.*)?$/.exec(code) ?? [];
  if (condition !== undefined) {
    // A program's status is not known, whatever architectures its arguments name.
    const holds = /^(! )?(\.\/|make |%\{?[a-z]\w+\}? -)/.test(condition) ? MAYBE : evaluate(condition, setting);
    if (!/; ?fi\b/.test(code)) return { step: stepOf(elif), holds };
    return { step: 'inline', holds: /; ?else\b/.test(code) ? MAYBE : holds };
  }
  const label = /^([\w*?|.[\]" -]{1,200})\)/.exec(code)?.[1];
  if (
    label !== undefined &&
    !label
      .replace(/ ?\| ?/g, '|')
      .trim()
      .includes(' ')
  ) {
    const named = namesTarget(label, setting.arch) || label === '*' ? ALWAYS : NEVER;
    return { step: 'elif', holds: namesArchitecture(label) || label === '*' ? named : MAYBE };
  }
  const [, test, operator] = /^(\[.{1,300}?\]|test .{1,300}?) (&&|\|\|) /.exec(code) ?? [];
  if (test === undefined) return null;
  const holds = evaluate(test, setting);
  return { step: 'inline', holds: operator === '&&' ? holds : not(holds) };
};

function keywords(opening: RegExp, otherwise: RegExp, end: RegExp): Reader {
  return (code, setting) => {
    const { elif, negated, condition } = opening.exec(code)?.groups ?? {};
    if (condition === undefined)
      return end.test(code) ? { step: 'end' } : otherwise.test(code) ? { step: 'else' } : null;
    const holds = evaluate(condition, setting);
    return { step: stepOf(elif), holds: negated === undefined ? holds : not(holds) };
  };
}

const READERS: Partial<Record<FileKind, Reader[]>> = {
  spec: [rpm, shell],
  make: [make, shell],
  shell: [shell],
  cmake: [keywords(/^(?<elif>else)?if ?(?<condition>\(.*)/i, /^else ?\(/i, /^endif ?\(/i)],
  meson: [keywords(/^(?<elif>el)?if\b(?<condition>.*)/, /^else$/, /^endif$/)],
  c: [keywords(/^# ?(?<elif>el)?if(?:(?<negated>n)?def)?\b(?<condition>.*)/, /^# ?else\b/, /^# ?endif\b/)],
  python: [keywords(/^(?<elif>el)?if\b(?<condition>.*):$/, /^else ?:$/, /(?!)/)],
};

export function readDirective(code: string, kind: FileKind, setting: Setting): Directive | null {
  for (const reader of READERS[kind] ?? []) {
    const directive = reader(code, setting);
    if (directive !== null) return directive;
  }
  return null;
}

/** The name and value that a line gives to a macro, a `%bcond` or a make variable. */
export function readDefinition(code: string, kind: FileKind, setting: Setting): [string, string] | null {
  if (kind === 'make') {
    const [, name, operator, value = ''] = /^(?:export )?(\w+) ?([:?+]?)= ?(.*)/.exec(code) ?? [];
    if (name === undefined || name.startsWith('DEB_') || value.includes('$')) return null;
    return [name, operator === '+' ? `${setting.values.get(name) ?? ''} ${value}`.slice(-1000) : value];
  }
  if (kind !== 'spec') return null;
  const [, form, name, value = ''] = /^%(global|define|bcond\w*) (\w+) ?(.*)/.exec(code) ?? [];
  if (name === undefined) return null;
  if (form === 'bcond_with' || form === 'bcond_without') return [`with_${name}`, form === 'bcond_with' ? '0' : '1'];
  return [form === 'bcond' ? `with_${name}` : name, expand(value, setting)];
}
