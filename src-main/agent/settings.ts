import { z } from 'zod';
import { InputError, userSettings } from '../lib/index.ts';

const address = z
  .url({ protocol: /^https?$/, error: 'Give an address that starts with http:// or https://.' })
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'Leave the user and the password out of the address.');

export const agentSettingsSchema = z.object({
  model_base_url: address.optional(),
  model_key: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, 'A key has no spaces and only ASCII characters.')
    .optional(),
  package_index_url: address.optional(),
  wheels_folder: z.string().min(1).optional(),
});

export type AgentSettings = z.infer<typeof agentSettingsSchema>;

/** They belong to the user, so that a key never lies in a folder that is shared. */
export const savedAgentSettings = userSettings('agents', agentSettingsSchema);

export const AGENT_VARIABLES = {
  model_base_url: 'PATCHCOURT_MODEL_BASE_URL',
  model_key: 'PATCHCOURT_MODEL_KEY',
  package_index_url: 'PATCHCOURT_PACKAGE_INDEX_URL',
  wheels_folder: 'PATCHCOURT_WHEELS_FOLDER',
} satisfies Record<keyof AgentSettings, string>;

/** The saved settings, under the environment's. */
export function readAgentSettings(env: NodeJS.ProcessEnv = process.env): AgentSettings {
  const settings = savedAgentSettings.read();
  // A key goes only to the endpoint that it was saved with.
  if (env[AGENT_VARIABLES.model_base_url] && env[AGENT_VARIABLES.model_base_url] !== settings.model_base_url) {
    delete settings.model_key;
  }
  for (const key of agentSettingsSchema.keyof().options) {
    const variable = AGENT_VARIABLES[key];
    if (!env[variable]) continue;
    const parsed = agentSettingsSchema.shape[key].safeParse(env[variable]);
    if (!parsed.success) throw new InputError(`${variable} is wrong.`, parsed.error.issues[0]?.message ?? '');
    settings[key] = parsed.data;
  }
  return settings;
}
