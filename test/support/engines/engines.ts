import { randomUUID } from 'node:crypto';
import { describe } from 'vitest';
import { openRunner } from '../../../src-main/sandbox/runners/runners.ts';
import { dockerEnv, lacks } from './rig.ts';

// Whatever a test runs, in this process or a child, finds the rig's engine and no other.
Object.assign(process.env, dockerEnv);

export const describeDocker = (name: string, body: () => void) => describe.skipIf(lacks('docker', name))(name, body);

export function openTestDocker(owner = `test-${randomUUID()}`) {
  return openRunner('docker', { owner, dockerHost: dockerEnv.DOCKER_HOST });
}
