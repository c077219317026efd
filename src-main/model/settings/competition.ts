import { z } from 'zod';
import type { TieBreak } from '../vocabulary.ts';
import { keyword, numeric, text } from './fields.ts';
import { modelSchema } from './models.ts';
import { cadenceSchema, reproducibilitySchema } from './phases.ts';
import { trackSchema } from './track.ts';

/** competition.yaml as it is written. */
export const competitionSchema = z.strictObject({
  name: text,
  tracks: z.array(trackSchema).min(1),
  rebuttal: keyword(['open', 'none']).default('open').describe('The default for every track.'),
  patches: keyword(['mend', 'strict']).default('mend').describe('The default for every track.'),
  emulation_factor: numeric(z.number().min(1)).default(30).describe('The default for every track.'),
  models: z.array(modelSchema).default([]).describe('The models that agents may call; the first is the default.'),
  cadence: cadenceSchema.prefault({}),
  reproducibility: reproducibilitySchema.prefault({}),
});

type Written = z.infer<typeof competitionSchema>;
type Inherited = Pick<Written, 'rebuttal' | 'patches' | 'emulation_factor'>;

export type Track = Written['tracks'][number] & Inherited & { tie_break: TieBreak[] };

/** competition.yaml with every default filled in. */
export type Rules = Omit<Written, 'tracks' | keyof Inherited> & { tracks: Track[] };

export function resolveRules({ tracks, rebuttal, patches, emulation_factor, ...rest }: Written): Rules {
  return {
    ...rest,
    tracks: tracks.map((track) => ({
      ...track,
      rebuttal: track.rebuttal ?? rebuttal,
      patches: track.patches ?? patches,
      emulation_factor: track.emulation_factor ?? emulation_factor,
      tie_break:
        track.tie_break ?? (track.scoring === 'patch-quality' ? ['response-time', 'cpu', 'memory', 'gpu'] : []),
    })),
  };
}
