import { z } from 'zod';
import { globs, keyword, text } from './fields.ts';
import { AUDIT_RULE_IDS } from '../audit-rules.ts';
import { group, setting } from './setting.ts';

function isRegularExpression(source: string): boolean {
  try {
    new RegExp(source);
    return true;
  } catch {
    return false;
  }
}

export const auditPatternSchema = z.strictObject({
  id: text.describe('The rule name that its findings carry.'),
  match: z.string().min(1).refine(isRegularExpression, 'This is not a regular expression.'),
  on: keyword(['added', 'removed']).default('added').describe('Which lines of a patch to search.'),
  paths: globs.default([]).describe('Globs of the files to search; all if empty.'),
  severity: keyword(['review', 'reject']).default('review'),
  message: text.optional(),
});

export const AUDIT_SEVERITIES = ['off', 'review', 'reject'] as const;

// Any id parses, since a track's patterns have ids of their own. `properties` offers the built-in ones to editors.
const severitiesSchema = z
  .record(z.string(), keyword(AUDIT_SEVERITIES))
  .meta({ properties: Object.fromEntries(AUDIT_RULE_IDS.map((id) => [id, { enum: AUDIT_SEVERITIES }])) });

export const auditSettingsSchema = group({
  rules: setting(severitiesSchema.default({}), {
    affects: 'scoring',
    help: 'Turns a rule off or sets its severity. A patch whose rejection is lifted still has to be built.',
  }),
  patterns: setting(z.array(auditPatternSchema).default([]), { affects: 'judging', help: "The track's own rules." }),
});

export type AuditPattern = z.infer<typeof auditPatternSchema>;
