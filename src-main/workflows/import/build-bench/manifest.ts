import { z } from 'zod';
import { identifier, readJsonFile } from '../../../folder/index.ts';
import { architectureSchema, keyword, listOf, positive, text } from '../../../model/index.ts';
import { verifyFile } from '../debian/dsc.ts';
import { findInside, requireInside } from '../source-files.ts';

const texts = listOf(text).default([]);

const manifestSchema = z.object({
  case_id: identifier.optional(),
  package_type: keyword(['rpm', 'deb']).optional(),
  build: z
    .object({
      recipe: text.optional(),
      architecture: architectureSchema.optional(),
      dependency_dirs: texts,
      dependency_lock: text.nullish(),
      jobs: positive.optional(),
      timeout_seconds: positive.optional(),
    })
    .prefault({}),
  patch_policy: z.object({ allowed_paths: texts, forbidden_paths: texts }).prefault({}),
  expected_artifacts: z.object({ binary: texts, source: texts }).prefault({}),
});

const publishedSchema = z.object({
  case_id: identifier.optional(),
  platform: z
    .object({
      distribution: text.optional(),
      series: identifier.optional(),
      // Any text, since a package may have built on an architecture that Patchcourt does not know.
      source_arch: text.optional(),
      direction: text.optional(),
      target_arch: architectureSchema.optional(),
    })
    .prefault({}),
});

const checksumsSchema = z.object({
  files: z.array(z.object({ path: text, bytes: z.int().optional(), sha256: text })),
});

/** A case's manifest.json and case.json. It may lack either. */
export type BuildBenchManifest = z.infer<typeof manifestSchema> & z.infer<typeof publishedSchema>;

export const MANIFESTS = ['manifest.json', 'case.json'] as const;

export function readManifest(folder: string): BuildBenchManifest {
  const read = <Value>(name: string, schema: z.ZodType<Value>): Value => {
    const file = findInside(folder, name);
    return file === null ? schema.parse({}) : readJsonFile(file, schema);
  };
  return { ...read('case.json', publishedSchema), ...read('manifest.json', manifestSchema) };
}

/** Returns whether the case has checksums at all. */
export async function verifyInput(folder: string, input: string): Promise<boolean> {
  const listing = findInside(folder, 'checksums/source-input.sha256.json');
  if (listing === null) return false;
  for (const { path, bytes, sha256 } of readJsonFile(listing, checksumsSchema).files) {
    const file = findInside(folder, input, path) ?? findInside(folder, path) ?? requireInside(folder, input, path);
    await verifyFile(file, { algorithm: 'sha256', digest: sha256, bytes }, 'source-input.sha256.json');
  }
  return true;
}
