import { z } from 'zod';
import { numeric, text } from './fields.ts';

const price = numeric(z.number().nonnegative());

/** The endpoint and its key live with the user, never in the shared folder. */
export const modelSchema = z.strictObject({
  name: text,
  input_usd_per_million: price.optional(),
  output_usd_per_million: price.optional(),
});

export type ModelSettings = z.infer<typeof modelSchema>;
