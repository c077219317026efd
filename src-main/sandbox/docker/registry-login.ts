import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { readConfig } from './endpoint.ts';

const HUB = 'https://index.docker.io/v1/';
const configSchema = z.object({
  auths: z.record(z.string(), z.object({ auth: z.string().optional() })).default({}),
  credHelpers: z.record(z.string(), z.string()).default({}),
  credsStore: z.string().optional(),
});
const helperSchema = z.object({ Username: z.string(), Secret: z.string() });

export type Login = { serveraddress: string } & { username?: string; password?: string; identitytoken?: string };

function fromHelper(helper: string, serveraddress: string): Login {
  const { status, stdout } = spawnSync(`docker-credential-${helper}`, ['get'], {
    input: serveraddress,
    encoding: 'utf8',
  });
  if (status !== 0) return { serveraddress };
  const { Username, Secret } = helperSchema.parse(JSON.parse(stdout));
  return Username === '<token>'
    ? { serveraddress, identitytoken: Secret }
    : { serveraddress, username: Username, password: Secret };
}

/** What `docker login` has stored for the registry of that prefix, and for no other. */
export function loginFor(prefix: string, env: NodeJS.ProcessEnv = process.env): Login {
  const [host = ''] = prefix.split('/');
  const serveraddress = host !== 'docker.io' && /[.:]|^localhost$/.test(host) ? host : HUB;
  const config = readConfig(join(env.DOCKER_CONFIG || join(homedir(), '.docker'), 'config.json'), configSchema);
  const helper = config?.credHelpers[serveraddress] ?? config?.credsStore;
  if (helper) return fromHelper(helper, serveraddress);
  const stored = (config?.auths[serveraddress] ?? config?.auths[`https://${serveraddress}`])?.auth;
  if (!stored) return { serveraddress };
  const [username, ...password] = Buffer.from(stored, 'base64').toString().split(':');
  return { serveraddress, username, password: password.join(':') };
}
