import type { RunnerKind } from '../../model/index.ts';
import { openDockerEngines } from '../docker/docker-engines.ts';
import { HostRunner } from '../host/host-runner.ts';
import type { Runner } from '../sandbox.ts';
import { checkingEmulators } from './emulator-check.ts';
import { engineSettings, engineSettingsSchema, type EngineSettings } from './engine-settings.ts';

export interface SettingsChoice {
  /** The one engine to use, whatever the user's settings and the environment say. */
  dockerHost?: string;
  /** In place of the user's. */
  settings?: EngineSettings;
}

export interface RunnerOptions extends SettingsChoice {
  /** A stable id of the competition folder, with which its sandboxes are labelled. */
  owner: string;
  /** For a Docker engine whose slots are not set. */
  cpusPerSlot?: number;
  allowUnenforcedNetwork?: boolean;
  signal?: AbortSignal;
}

export function chosenSettings({ dockerHost, settings }: SettingsChoice): EngineSettings {
  if (dockerHost !== undefined) return engineSettingsSchema.parse({ docker_host: dockerHost });
  return settings ?? engineSettings.read();
}

/** Rejects with an `OrganizerFault`, such as `engine-down` when no engine answers. */
export async function openRunner(kind: RunnerKind, options: RunnerOptions): Promise<Runner> {
  if (kind === 'host') return new HostRunner(options.owner);
  const settings = chosenSettings(options);
  if (kind === 'docker')
    return checkingEmulators(await openDockerEngines(settings, options.owner, options.cpusPerSlot));
  // The client takes most of a second to load.
  const { openKubernetes } = await import('../kubernetes/kubernetes-runner.ts');
  return openKubernetes(settings.kubernetes, options);
}
