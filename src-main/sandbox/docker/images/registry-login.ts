import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { readConfig } from '../connection/endpoint.ts';

const HUB = 'https://index.docker.io/v1/';
const HUB_NAMES = ['docker.io', 'index.docker.io', 'registry-1.docker.io'];
const HELPER_SECONDS = 20;
const configSchema = z.object({
  auths: z
    .record(z.string(), z.object({ auth: z.string().optional(), identitytoken: z.string().optional() }))
    .default({}),
  credHelpers: z.record(z.string(), z.string()).default({}),
  credsStore: z.string().optional(),
});
const helperSchema = z.object({ Username: z.string(), Secret: z.string() });

export type Login = { serveraddress: string } & { username?: string; password?: string; identitytoken?: string };

/** The part of the user's Docker configuration that `schema` describes. */
export function readDockerConfig<Shape>(schema: z.ZodType<Shape>, env: NodeJS.ProcessEnv): Shape | null {
  return readConfig(join(env.DOCKER_CONFIG || join(homedir(), '.docker'), 'config.json'), schema);
}

function fromHelper(helper: string, serveraddress: string): Login {
  const { status, stdout } = spawnSync(`docker-credential-${helper}`, ['get'], {
    input: serveraddress,
    encoding: 'utf8',
    timeout: HELPER_SECONDS * 1000,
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
  const serveraddress = !HUB_NAMES.includes(host) && /[.:]|^localhost$/.test(host) ? host : HUB;
  const config = readDockerConfig(configSchema, env);
  const helper = config?.credHelpers[serveraddress] ?? config?.credsStore;
  if (helper) return fromHelper(helper, serveraddress);
  const { auth: stored, identitytoken } =
    config?.auths[serveraddress] ?? config?.auths[`https://${serveraddress}`] ?? {};
  if (identitytoken) return { serveraddress, identitytoken };
  if (!stored) return { serveraddress };
  const [username, ...password] = Buffer.from(stored, 'base64').toString().split(':');
  return { serveraddress, username, password: password.join(':') };
}

/** The login for pulling an image. A public image needs none, so a login that cannot be read is left out. */
export function loginForImage(name: string, env: NodeJS.ProcessEnv = process.env): Login | undefined {
  try {
    // In `debian:12` the colon starts a tag, and no port.
    return loginFor(name.includes('/') ? name : 'docker.io', env);
  } catch {
    return undefined;
  }
}

/** The logins for the images that a Dockerfile's FROM lines name, by registry. */
export function loginsForBases(dockerfile: string): Record<string, Login & { username: string; password: string }> {
  const bases = [...dockerfile.matchAll(/^[ \t]*FROM[ \t]+(?:--\S+[ \t]+)*(\S+)/gim)].flatMap(([, name]) => name ?? []);
  const logins = bases.flatMap((name) => loginForImage(name) ?? []);
  return Object.fromEntries(logins.map((login) => [login.serveraddress, { username: '', password: '', ...login }]));
}
