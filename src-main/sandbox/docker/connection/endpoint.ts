import { existsSync, readFileSync } from 'node:fs';
import type { Agent } from 'node:http';
import { Agent as TlsAgent } from 'node:https';
import { join } from 'node:path';
import type Docker from 'dockerode';
import { z } from 'zod';
import { decodeText, hashBytes, messageOf, OrganizerFault } from '../../../lib/index.ts';
import { sshAgent, sshArguments } from './ssh-agent.ts';

export interface Surroundings {
  env: Record<string, string | undefined>;
  platform: string;
  home: string;
  /** The user's own choice of engine, which beats all others. */
  setting: string | null;
  tlsFolder?: string | null;
  sshConfig?: string | null;
}

export interface Endpoint {
  address: string;
  /** Which setting named this engine. Null for a default location that is only being tried. */
  chosenBy: string | null;
  /** Holds ca.pem, cert.pem and key.pem. */
  tlsFolder: string | null;
}

const configSchema = z.object({ currentContext: z.string().optional() });
const contextSchema = z.object({ Endpoints: z.object({ docker: z.object({ Host: z.string() }) }) });

export function readConfig<Value>(path: string, schema: z.ZodType<Value>): Value | null {
  if (!existsSync(path)) return null;
  try {
    return schema.parse(JSON.parse(decodeText(readFileSync(path)).trim() || '{}'));
  } catch {
    throw new OrganizerFault('engine-down', `Docker's file ${path} cannot be read. Mend it, or set DOCKER_HOST.`);
  }
}

function contextEndpoint(configFolder: string, name: string): Endpoint {
  const context = readConfig(join(configFolder, 'contexts', 'meta', hashBytes(name), 'meta.json'), contextSchema);
  if (context === null) {
    throw new OrganizerFault(
      'engine-down',
      `There is no Docker context "${name}". Choose one of \`docker context ls\`.`,
    );
  }
  const tlsFolder = join(configFolder, 'contexts', 'tls', hashBytes(name), 'docker');
  const address = context.Endpoints.docker.Host;
  return { address, chosenBy: `the Docker context "${name}"`, tlsFolder: existsSync(tlsFolder) ? tlsFolder : null };
}

function usualAddresses({ env, platform, home }: Surroundings): string[] {
  if (platform === 'win32') {
    return ['docker_engine', 'dockerDesktopLinuxEngine', 'podman-machine-default'].map(
      (pipe) => `npipe:////./pipe/${pipe}`,
    );
  }
  const inHome = ['.docker/run', '.docker/desktop', '.colima/default', '.orbstack/run', '.rd'];
  const runtime = env.XDG_RUNTIME_DIR;
  return [
    '/var/run/docker.sock',
    ...inHome.map((folder) => `${home}/${folder}/docker.sock`),
    ...(runtime ? [`${runtime}/docker.sock`, `${runtime}/podman/podman.sock`] : []),
    '/run/podman/podman.sock',
  ].map((path) => `unix://${path}`);
}

/** Where to look for an engine, in order. If a setting names an engine, no other is tried. */
export function candidateEndpoints(surroundings: Surroundings): Endpoint[] {
  const { env, home, setting } = surroundings;
  const configFolder = env.DOCKER_CONFIG || join(home, '.docker');
  const tlsFolder = surroundings.tlsFolder ?? (env.DOCKER_TLS_VERIFY ? env.DOCKER_CERT_PATH || configFolder : null);
  if (setting !== null) return [{ address: setting, chosenBy: 'your settings', tlsFolder }];
  if (env.DOCKER_HOST) return [{ address: env.DOCKER_HOST, chosenBy: 'DOCKER_HOST', tlsFolder }];
  const context = env.DOCKER_CONTEXT || readConfig(join(configFolder, 'config.json'), configSchema)?.currentContext;
  if (context && context !== 'default') return [contextEndpoint(configFolder, context)];
  return usualAddresses(surroundings).map((address) => ({ address, chosenBy: null, tlsFolder: null }));
}

/** Every field is given, because dockerode fills the missing ones from this process's DOCKER_HOST. */
export function connectionOptions(
  { address, chosenBy, tlsFolder }: Endpoint,
  { sshConfig = null }: Pick<Surroundings, 'sshConfig'>,
): Docker.DockerOptions & { agent?: Agent } {
  const blank = {
    host: undefined,
    port: undefined,
    username: undefined,
    ca: undefined,
    cert: undefined,
    key: undefined,
  };
  const socketPath = /^(?:unix|npipe):\/\/(.+)$/.exec(address)?.[1];
  if (socketPath !== undefined) return { ...blank, protocol: 'http', socketPath };
  try {
    const url = new URL(address.includes('://') ? address : `tcp://${address}`);
    const host = url.hostname;
    if (host === '' || !['tcp:', 'http:', 'https:', 'ssh:'].includes(url.protocol))
      throw new Error('unknown kind of address');
    if (url.protocol === 'ssh:') {
      return { ...blank, protocol: 'http', host: 'engine', port: 80, agent: sshAgent(sshArguments(url, sshConfig)) };
    }
    if (tlsFolder === null) {
      const secure = url.protocol === 'https:';
      return { ...blank, protocol: secure ? 'https' : 'http', host, port: url.port || (secure ? 443 : 2375) };
    }
    const [ca, cert, key] = ['ca', 'cert', 'key'].map((name) => readFileSync(join(tlsFolder, `${name}.pem`)));
    return {
      ...blank,
      protocol: 'https',
      host,
      port: url.port || 2376,
      ca,
      cert,
      key,
      agent: new TlsAgent({ keepAlive: true }),
    };
  } catch (error) {
    throw new OrganizerFault(
      'engine-down',
      `The engine's address ${address}, from ${chosenBy}, cannot be used: ${messageOf(error)}. Give one like unix:///var/run/docker.sock, ssh://user@host or tcp://host:2376.`,
    );
  }
}
