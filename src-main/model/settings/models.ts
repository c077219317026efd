import { z } from 'zod';
import { numeric, text } from './fields.ts';
import { setting, type Settings } from './setting.ts';

const price = numeric(z.number().nonnegative());

/** The provider's endpoint and key are not here: they are in the user's own settings, outside the shared folder. */
export const modelSchema = z.strictObject({
  name: setting(text, { affects: 'agent', form: { card: 'models', label: 'Name', unset: 'As the endpoint knows it' } }),
  input_usd_per_million: setting(price.optional(), {
    affects: 'agent',
    form: { card: 'models', label: 'Input price', unset: 'None' },
  }),
  cached_input_usd_per_million: setting(price.optional(), {
    affects: 'agent',
    help: 'For prompt tokens that the provider had cached; the input price if unset.',
    form: { card: 'models', label: 'Cached input price', unset: 'As input' },
  }),
  output_usd_per_million: setting(price.optional(), {
    affects: 'agent',
    form: { card: 'models', label: 'Output price', unset: 'None' },
  }),
} satisfies Settings<'agent'>);

export type ModelSettings = z.infer<typeof modelSchema>;
