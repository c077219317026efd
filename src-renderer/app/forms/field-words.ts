import type { ScreenProblem } from '../../../src-main/api/index.ts';

export interface NamedField {
  /** Its key in the request or the file, or the end of a dotted path of keys, such as `limits.memory_mb`. */
  name: string;
  label: string;
}

/** The field that a problem is about. The longest name wins, and then the field that appeared last, as in a dialog. */
export function fieldOf<Field extends NamedField>(problem: ScreenProblem, fields: readonly Field[]): Field | undefined {
  if (problem.field === undefined) return undefined;
  return fields
    .filter(({ name }) => `.${problem.field}.`.includes(`.${name}.`))
    .sort((a, b) => a.name.length - b.name.length)
    .at(-1);
}

/** Puts labels in the place of keys: `"slots" cannot be 0.` becomes `"Slots" cannot be 0.` */
export function withLabels(problem: ScreenProblem, fields: readonly NamedField[]): ScreenProblem {
  const own = fieldOf(problem, fields);
  const ordered = own === undefined ? fields : [own, ...fields];
  // What follows "cannot be" or "not" is the value that was typed.
  const cause = problem.cause.replaceAll(/(?<!cannot be |, not )"([\w-]+)"/g, (quoted, key: string) => {
    const field = ordered.find(({ name }) => name.split('.').at(-1) === key);
    return field === undefined ? quoted : `"${field.label}"`;
  });
  return { ...problem, cause };
}
