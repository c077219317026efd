import { attempt } from 'es-toolkit';
import { z } from 'zod';
import { readDockerConfig } from '../registry-login.ts';

const VARIABLES = {
  httpProxy: 'http_proxy',
  httpsProxy: 'https_proxy',
  ftpProxy: 'ftp_proxy',
  allProxy: 'all_proxy',
  noProxy: 'no_proxy',
};
const configSchema = z.object({ proxies: z.record(z.string(), z.record(z.string(), z.string())).default({}) });

/**
 * The proxies of the user's Docker configuration, as build arguments. The `docker` command passes them to every build,
 * and the engine's API does not. Docker keeps these arguments out of the image and out of its build cache's keys.
 */
export function proxyArguments(engineAddress: string, env: NodeJS.ProcessEnv = process.env): Record<string, string> {
  // A build may need no proxy, so a file that cannot be read does not stop it.
  const proxies = attempt(() => readDockerConfig(configSchema, env))[1]?.proxies ?? {};
  const chosen = proxies[engineAddress] ?? proxies.default ?? {};
  return Object.fromEntries(
    Object.entries(VARIABLES).flatMap(([key, name]) => {
      const value = chosen[key];
      return value ? [name, name.toUpperCase()].map((spelling) => [spelling, value]) : [];
    }),
  );
}
