import { z } from 'zod';
import { scoringOf } from '../scorings/table.ts';
import { PATCH_READINGS, type TieBreak } from '../vocabulary.ts';
import { keyword, numeric, text } from './fields.ts';
import { modelSchema } from './models.ts';
import { cadenceSchema, reproducibilitySchema } from './phases.ts';
import { trackSchema } from './track.ts';
import { setting, type Settings } from './setting.ts';

/** The keys of builds and tests see only the track. A setting that affects them goes there, with a `track-default` here. */
type CompetitionEffect = 'track-default' | 'agent' | 'scoring' | 'schedule' | 'display';

/** competition.yaml as it is written. */
export const competitionSchema = z.strictObject({
  name: setting(text, { affects: 'display', form: { card: 'name', label: 'Name of the competition', wide: true } }),
  // This declares only which tracks there are. The settings of a track have their own declarations.
  tracks: setting(z.array(trackSchema).min(1), { affects: 'scoring' }),
  rebuttal: setting(keyword(['open', 'none']).default('open'), {
    affects: 'track-default',
    help: 'The default for every track.',
  }),
  patches: setting(keyword(PATCH_READINGS).default('mend'), {
    affects: 'track-default',
    help: 'The default for every track.',
  }),
  emulation_factor: setting(numeric(z.number().min(1)).default(30), {
    affects: 'track-default',
    help: 'The default for every track.',
  }),
  models: setting(z.array(modelSchema).default([]), {
    affects: 'agent',
    help: 'The models that agents may call; the first is the default.',
  }),
  cadence: cadenceSchema,
  reproducibility: reproducibilitySchema,
} satisfies Settings<CompetitionEffect>);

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
      tie_break: track.tie_break ?? [...scoringOf(track).defaultTieBreak],
    })),
  };
}
