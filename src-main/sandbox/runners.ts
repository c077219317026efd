import { homedir } from 'node:os';
import { z } from 'zod';
import { InputError } from '../model/errors.ts';
import type { RunnerKind } from '../model/vocabulary.ts';
import { userSettings } from '../platform/user-settings.ts';
import { DockerRunner } from './docker/docker-runner.ts';
import type { Surroundings } from './docker/endpoint.ts';
import { connectEngine } from './docker/engine.ts';
import { HostRunner } from './host/host-runner.ts';
import type { Runner } from './sandbox.ts';

const engineSettings = userSettings(
  'engine',
  z.strictObject({ docker_host: z.string().min(1).nullable().default(null) }),
);

export interface RunnerOptions {
  /** A stable id of the competition folder, with which its sandboxes are labelled. */
  owner: string;
  /** Beats the user's settings and the environment. */
  dockerHost?: string;
}

export function currentSurroundings(dockerHost?: string): Surroundings {
  const setting = dockerHost ?? engineSettings.read().docker_host;
  return { env: process.env, platform: process.platform, home: homedir(), setting };
}

/** Rejects with the `OrganizerFault` `engine-down` when no engine answers. */
export async function openRunner(kind: RunnerKind, { owner, dockerHost }: RunnerOptions): Promise<Runner> {
  if (kind === 'docker') return new DockerRunner(await connectEngine(currentSurroundings(dockerHost)), owner);
  if (kind === 'host') return new HostRunner(owner);
  throw new InputError(`This version has no ${kind} runner.`, 'Use --runner docker or --runner host.');
}
