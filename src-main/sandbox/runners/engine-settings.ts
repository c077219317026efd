import { z } from 'zod';
import { InputError, userSettings } from '../../lib/index.ts';
import { ARCHITECTURES } from '../../model/index.ts';

const text = z.string().trim().min(1);
const optionalText = text.nullable().default(null);
const slots = z.int().positive().nullable().default(null);
const architecture = z.enum(ARCHITECTURES);

const connection = {
  /** Holds ca.pem, cert.pem and key.pem. */
  tls_folder: optionalText,
  /** Read in place of ~/.ssh/config. */
  ssh_config: optionalText,
  slots,
};

const kubernetesSchema = z.strictObject({
  context: optionalText,
  namespace: optionalText,
  registry: text
    .regex(/^[a-z0-9][\w.-]*(:\d+)?(\/[a-z0-9][a-z0-9._-]*)*$/, 'Give a prefix like registry.example.org/cup')
    .nullable()
    .default(null),
  pull_secret: optionalText,
  /** For cases that name none. */
  arch: architecture.nullable().default(null),
  emulate: z.array(architecture).default([]),
  slots,
  node_selector: z.record(text, z.string()).default({}),
  /** The keys of the taints that sandboxes put up with. */
  tolerate: z.array(text).default([]),
  runtime_class: optionalText,
  gpu_resource: text.default('nvidia.com/gpu'),
  schedule_seconds: z.number().positive().default(600),
  probe_image: optionalText,
  allow_unenforced_network: z.boolean().default(false),
});

export const engineSettingsSchema = z.strictObject({
  runner: z.enum(['docker', 'kubernetes']).default('docker'),
  docker_host: optionalText,
  ...connection,
  architectures: z.partialRecord(architecture, z.strictObject({ docker_host: text, ...connection })).default({}),
  kubernetes: kubernetesSchema.prefault({}),
});

export type EngineSettings = z.infer<typeof engineSettingsSchema>;
export type DockerChoice = Pick<EngineSettings, 'docker_host' | 'tls_folder' | 'ssh_config' | 'slots'>;
export type KubernetesSettings = EngineSettings['kubernetes'];

export const engineSettings = userSettings('engine', engineSettingsSchema);

export function checkEngineSettings(value: unknown): EngineSettings {
  const { data, error } = engineSettingsSchema.safeParse(value);
  if (data !== undefined) return data;
  const issues = error.issues.map(({ path, message }) => `${z.core.toDotPath(path)}: ${message}.`);
  throw new InputError(issues.join(' '), 'Correct it and try again.');
}

export function saveEngineSettings(value: unknown): void {
  engineSettings.write(checkEngineSettings(value));
}
