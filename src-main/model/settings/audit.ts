import { z } from 'zod';
import { globs, keyword, text } from './fields.ts';

function isRegularExpression(source: string): boolean {
  try {
    new RegExp(source);
    return true;
  } catch {
    return false;
  }
}

const patternSchema = z.strictObject({
  id: text.describe('The rule name that its findings carry.'),
  match: z.string().min(1).refine(isRegularExpression, 'This is not a regular expression.'),
  on: keyword(['added', 'removed']).default('added').describe('Which lines of a patch to search.'),
  paths: globs.default([]).describe('Globs of the files to search; all if empty.'),
  severity: keyword(['review', 'reject']).default('review'),
  message: text.optional(),
});

export const auditSettingsSchema = z.strictObject({
  rules: z
    .record(z.string(), keyword(['off', 'review', 'reject']))
    .default({})
    .describe('Turns a rule off or sets its severity.'),
  patterns: z.array(patternSchema).default([]).describe("The track's own rules."),
});

export type AuditPattern = z.infer<typeof patternSchema>;
