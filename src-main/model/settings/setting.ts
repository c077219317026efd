import { z } from 'zod';

/** What a setting can affect, and so what a change to the setting runs again. key-parts.ts turns these into keys. */
export const EFFECTS = {
  environment: 'Builds, tests and agents, if the image or a limit comes out differently.',
  build: 'Builds, tests and agents.',
  tests: 'Tests and agents. Builds are reused where they can be.',
  calibration: 'Calibration. Results are judged again, from cached work where there is some.',
  task: 'Agents, which are told this setting. Results are judged again, from cached work where there is some.',
  agent: 'Agents.',
  judging: 'Results are judged again, from cached work where there is some.',
  'track-default': 'The same as the setting of that name in a track.',
  scoring: 'Nothing. Verdicts and ranks are worked out again from stored results.',
  schedule: 'Nothing. It governs what is accepted, run or kept from now on.',
  display: 'Nothing. It changes what is shown.',
} as const;

export type Effect = keyof typeof EFFECTS;

/** A card of the Rules form. form.ts has their titles. */
export type CardId =
  | 'name'
  | 'tracks'
  | 'models'
  | 'denominator'
  | 'points'
  | 'rebuttal'
  | 'ties'
  | 'budgets'
  | 'limits'
  | 'judging'
  | 'cadence'
  | 'reproducibility';

/** How the Rules form asks for a setting. The control and its choices follow from the setting's type. */
export interface Prompt {
  card: CardId;
  label: string;
  hint?: string;
  /** What an empty field means, such as "No limit". */
  unset?: string;
  wide?: boolean;
  /** Cannot be edited while a case or an entry names the track. */
  fixedInUse?: boolean;
}

export interface Declaration<Affects extends Effect = Effect> {
  affects: Affects;
  /** Shown in the reference, in editors and in the form. */
  help?: string;
  /** The value that the code uses while an optional setting is unset. It is only shown, and enters no hash. */
  fallback?: string | number | boolean;
  /** Left out for a setting that is edited only in the file. */
  form?: Prompt;
}

declare const effect: unique symbol;

/** A schema that has been through `setting` or `group`. The mark exists only for the compiler. */
export type Declared<Schema, Affects extends Effect> = Schema & { readonly [effect]: Affects };

/** A shape that `satisfies` this compiles only if each of its fields is a `setting` or a `group`. */
export type Settings<Affects extends Effect> = Record<string, Declared<z.ZodType, Affects>>;

const declarations = new WeakMap<z.core.$ZodType, Declaration>();

/**
 * Declares a setting. A new one must be `.optional()`, with a `fallback` in place of `.default()`: a default is written
 * into the parsed settings, which would change the hashes of every stored case and of frozen rules.
 */
export function setting<Schema extends z.ZodType, Affects extends Effect>(
  schema: Schema,
  declaration: Declaration<Affects>,
): Declared<Schema, Affects> {
  // Both make a copy, since several settings share schemas such as `text`.
  const own = declaration.help === undefined ? schema.clone() : schema.describe(declaration.help);
  declarations.set(own, declaration);
  return own as Declared<Schema, Affects>;
}

/** A map of settings that each have their own declaration, such as `cadence`. It may be left out as a whole. */
export function group<Shape extends Settings<Effect>>(
  shape: Shape,
  help?: string,
): Declared<z.ZodPrefault<z.ZodObject<Shape, z.core.$strict>>, Shape[keyof Shape][typeof effect]> {
  const schema = z.strictObject(shape).prefault({} as never);
  return (help === undefined ? schema : schema.describe(help)) as ReturnType<typeof group<Shape>>;
}

export function declarationOf(schema: z.core.$ZodType): Declaration | undefined {
  return declarations.get(schema);
}

/** The schema inside `.optional()`, `.default()` and preprocessing. */
export function innerSchema(schema: z.core.$ZodType | undefined): z.core.$ZodType | undefined {
  if (schema instanceof z.ZodPipe) return innerSchema(schema.in instanceof z.ZodTransform ? schema.out : schema.in);
  const isWrapper =
    schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault;
  return isWrapper ? innerSchema(schema.unwrap()) : schema;
}

export interface ListedSetting extends Declaration {
  path: string[];
  schema: z.core.$ZodType;
}

/** The settings of a map, with those of its groups. Throws if a field has no declaration. */
export function listSettings(schema: z.core.$ZodType, path: string[] = []): ListedSetting[] {
  const map = innerSchema(schema);
  if (!(map instanceof z.ZodObject)) throw new Error(`Declare what "${path.join('.')}" affects, with setting().`);
  return Object.entries(map.shape as z.core.$ZodShape).flatMap(([key, field]) => {
    const declaration = declarationOf(field);
    return declaration ? { ...declaration, path: [...path, key], schema: field } : listSettings(field, [...path, key]);
  });
}
