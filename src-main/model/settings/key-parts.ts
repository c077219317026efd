import type { z } from 'zod';
import { caseSchema, type CaseSettings } from './case.ts';
import { competitionSchema, type Rules, type Track } from './competition.ts';
import { limitsSchema, type Limits } from './limits.ts';
import { listSettings, type Effect } from './setting.ts';
import { trackSchema } from './track.ts';

/** Values of settings by their dotted paths. Unset settings are absent, so a new setting changes no key until it is set. */
export type KeyPart = Record<string, unknown>;

export type SettingsPicker<Values> = (values: Values, ...effects: Effect[]) => KeyPart;

/** Makes a function that picks the settings which are declared to have one of the given effects. */
export function pickerFor<Values extends object>(schema: z.ZodType): SettingsPicker<Values> {
  const settings = listSettings(schema);
  return (values, ...effects) => {
    const part: KeyPart = {};
    for (const { path, affects } of settings) {
      if (!effects.includes(affects)) continue;
      const value = path.reduce<unknown>((parent, key) => (parent as KeyPart | undefined)?.[key], values);
      if (value !== undefined) part[path.join('.')] = value;
    }
    return part;
  };
}

export const rulesAffecting = pickerFor<Rules>(competitionSchema);
export const trackAffecting = pickerFor<Track>(trackSchema);
export const caseAffecting = pickerFor<CaseSettings>(caseSchema);
export const limitsAffecting = pickerFor<Limits>(limitsSchema);

/** The effects that change a result directly, whether the entry is a patch or an agent. */
export const RESULT_EFFECTS = ['environment', 'build', 'tests', 'task', 'judging'] as const satisfies Effect[];

/** Undefined for an empty part. A hash leaves out undefined fields, so the part changes no key while it is empty. */
export function unlessEmpty(part: KeyPart): KeyPart | undefined {
  return Object.keys(part).length > 0 ? part : undefined;
}

/**
 * For the keys that were released as lists: the `released` settings in their fixed positions, then any others in one
 * more item. Never add to `released`, since a further position would change every stored key.
 */
export function inReleasedOrder(part: KeyPart, released: readonly string[]): unknown[] {
  const others = Object.entries(part).filter(([path]) => !released.includes(path));
  return [...released.map((path) => part[path]), ...(others.length > 0 ? [Object.fromEntries(others)] : [])];
}
