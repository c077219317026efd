import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { walkTar } from '../../../lib/index.ts';

/** Registries refuse a larger manifest, and a configuration is far smaller. */
const MOST_JSON_BYTES = 4 * 2 ** 20;

const descriptorSchema = z.object({ digest: z.string(), platform: z.object({ architecture: z.string() }).optional() });
const indexSchema = z.object({ manifests: z.array(descriptorSchema) });
const manifestSchema = z.object({ config: descriptorSchema, layers: z.array(descriptorSchema).nullish() });
const configSchema = z.object({
  architecture: z.string(),
  os: z.literal('linux'),
  config: z
    .object({ Env: z.array(z.string()).nullish(), Volumes: z.record(z.string(), z.unknown()).nullish() })
    .nullish(),
});

/** Architectures are in Docker's spelling. */
export const platformsSchema = z.object({
  /** The platforms whose layers the engine holds. `id` is the digest of the platform's configuration. */
  held: z.array(z.object({ id: z.string(), arch: z.string(), env: z.array(z.string()), volumes: z.array(z.string()) })),
  /** The architectures that the image's index lists, whether the engine holds them or not. */
  listed: z.array(z.string()),
});
export type Platforms = z.infer<typeof platformsSchema>;

/** Each file of an OCI layout, with its content if it is JSON. */
async function readLayout(archive: AsyncIterable<Uint8Array>): Promise<Map<string, unknown>> {
  const files = new Map<string, unknown>();
  await walkTar(archive, async ({ name, size = 0 }, chunks) => {
    files.set(name, null);
    if (size > MOST_JSON_BYTES) return;
    try {
      files.set(name, JSON.parse((await buffer(chunks)).toString()));
    } catch (error) {
      // A small layer.
      if (!(error instanceof SyntaxError)) throw error;
    }
  });
  return files;
}

/** The platforms in what `docker save` writes on the containerd store. */
export async function readSavedPlatforms(archive: AsyncIterable<Uint8Array>): Promise<Platforms> {
  const files = await readLayout(archive);
  const pathOf = ({ digest }: { digest: string }): string => `blobs/${digest.replace(':', '/')}`;
  const platforms: Platforms = { held: [], listed: [] };
  // The loop also visits the paths that it adds.
  const paths = new Set(['index.json']);
  for (const path of paths) {
    for (const child of indexSchema.safeParse(files.get(path)).data?.manifests ?? []) {
      paths.add(pathOf(child));
      if (child.platform) platforms.listed.push(child.platform.architecture);
    }
    const manifest = manifestSchema.safeParse(files.get(path)).data;
    if (manifest === undefined || manifest.layers?.some((layer) => !files.has(pathOf(layer)))) continue;
    const { architecture: arch, config } = configSchema.safeParse(files.get(pathOf(manifest.config))).data ?? {};
    if (arch === undefined) continue;
    const volumes = Object.keys(config?.Volumes ?? {});
    platforms.held.push({ id: manifest.config.digest, arch, env: config?.Env ?? [], volumes });
  }
  return platforms;
}
