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
  model_retry_seconds: z.coerce.number({ error: 'Give a number of seconds.' }).min(1).max(1800).optional(),
  package_index_url: address.optional(),
  wheels_folder: z.string().min(1).optional(),
});

export type AgentSettings = z.infer<typeof agentSettingsSchema>;

/** They belong to the user, so that a key never lies in a folder that is shared. */
export const savedAgentSettings = userSettings('agents', agentSettingsSchema);

export const AGENT_VARIABLES = {
  model_base_url: 'PATCHCOURT_MODEL_BASE_URL',
  model_key: 'PATCHCOURT_MODEL_KEY',
  model_retry_seconds: 'PATCHCOURT_MODEL_RETRY_SECONDS',
  package_index_url: 'PATCHCOURT_PACKAGE_INDEX_URL',
  wheels_folder: 'PATCHCOURT_WHEELS_FOLDER',
} satisfies Record<keyof AgentSettings, string>;

export type ShownAgentSettings = Omit<AgentSettings, 'model_key'> & {
  hasKey: boolean;
  /** The environment's variables that take the place of saved settings. */
  overriding: string[];
  file: string;
};

/** The saved settings without the key, which goes in and never comes out. */
export function showAgentSettings(): ShownAgentSettings {
  const { model_key, ...settings } = savedAgentSettings.read();
  const overriding = Object.values(AGENT_VARIABLES).filter((variable) => process.env[variable]);
  return { ...settings, hasKey: model_key !== undefined, overriding, file: savedAgentSettings.path() };
}

/** With no new key, the saved key stays, but only for the endpoint that it was saved with. */
export function saveAgentSettings(settings: AgentSettings): void {
  const saved = savedAgentSettings.read();
  const keptKey = settings.model_base_url === saved.model_base_url ? saved.model_key : undefined;
  savedAgentSettings.write({
    ...settings,
    model_key: settings.model_key ?? keptKey,
    model_retry_seconds: settings.model_retry_seconds ?? saved.model_retry_seconds,
  });
}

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
    Object.assign(settings, { [key]: parsed.data });
  }
  return settings;
}
