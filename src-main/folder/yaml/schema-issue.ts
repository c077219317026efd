import type { z } from 'zod';
import { InputError, suggest } from '../../lib/index.ts';

const FORMS = new Map<string, [noun: string, cure: string]>([
  ['string', ['text', 'Write it on one line, in quotes if it starts with a bracket or holds ": ".']],
  ['number', ['a number', 'Write digits only, with a point for decimals and no unit.']],
  ['int', ['a whole number', 'Write digits only.']],
  ['array', ['a list', 'Start each item with "- ", or write [a, b].']],
  ['object', ['a set of keys', 'Write "key: value" lines, with a space after each colon.']],
  ['record', ['a set of keys', 'Write "key: value" lines, with a space after each colon.']],
]);

function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === 'number' || typeof value === 'boolean' || value === null) return String(value);
  return Array.isArray(value) ? 'a list' : 'a set of keys';
}

/** Words a validation issue for the person who wrote the file. It needs zod's `reportInput`. */
export function describeIssue(issue: z.core.$ZodIssue): { cause: string; cure: string } {
  const key = issue.path.findLast((step) => typeof step === 'string');
  const place = key === undefined ? 'the file' : `"${key}"`;
  const subject = typeof issue.path.at(-1) === 'number' ? `An item of ${place}` : place.replace(/^t/, 'T');
  if (issue.input === undefined) {
    const choice = issue.code === 'invalid_value' ? `, as one of: ${issue.values.map(String).join(', ')}` : '';
    return { cause: `${subject} is missing.`, cure: `Add it${choice}.` };
  }
  const cause = `${subject} cannot be ${show(issue.input)}.`;
  switch (issue.code) {
    case 'invalid_type': {
      const [noun, cure] = FORMS.get(issue.expected) ?? [issue.expected, 'Correct it.'];
      return { cause: `${subject} must be ${noun}, not ${show(issue.input)}.`, cure };
    }
    case 'invalid_value':
      return { cause, cure: suggest(typeof issue.input === 'string' ? issue.input : '', issue.values.map(String)) };
    case 'too_small':
      if (issue.origin === 'string' || issue.origin === 'array')
        return { cause: `${subject} is empty.`, cure: 'Fill it in.' };
      return { cause, cure: `It must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}.` };
    case 'too_big':
      return { cause, cure: `It must be ${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}.` };
    case 'invalid_union': {
      const branches = issue.errors.flat();
      const isFlag = branches.some((inner) => inner.code === 'invalid_type' && inner.expected === 'boolean');
      return { cause, cure: isFlag ? 'Write true or false.' : 'Give it in another form.' };
    }
    default:
      return { cause, cure: issue.message };
  }
}

/** The refusal of something that was typed into a form of the console. It needs zod's `reportInput`. */
export function refuseTyped(issue: z.core.$ZodIssue): InputError {
  const { cause, cure } = describeIssue(issue);
  if (issue.path.length === 0) return new InputError('This request is not understood.', issue.message);
  // The text may be a password, and its field shows it anyway.
  const isText = issue.code === 'invalid_format' || issue.code === 'custom';
  const said = isText ? cause.replace(/ cannot be .*/s, ' is not valid.') : cause;
  return new InputError(said, cure, { field: issue.path.join('.') });
}
