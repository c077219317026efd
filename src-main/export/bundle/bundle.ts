import { canonicalJson, compareText, hashBytes, VERSION, writeZip, type ZipEntry } from '../../lib/index.ts';
import { CASE_SETS, protocolOf } from '../../model/index.ts';
import { rankSnapshot } from '../../scoring/index.ts';
import { EXPORT_SCOPES, type Edition } from '../edition.ts';
import { jsonText } from '../formats/json.ts';
import { z } from 'zod';

export const CHECKSUMS_FILE = 'SHA256SUMS';
export const BUNDLE_FILES = ['bundle.json', 'facts.json', 'journal.json', 'ranking.json', 'rules.json'] as const;
export type BundleFile = (typeof BUNDLE_FILES)[number];

export const bundleSchema = z.strictObject({
  format: z.literal('patchcourt-bundle-1'),
  evaluator: z.string(),
  protocol: z.int(),
  set: z.enum(CASE_SETS),
  scope: z.enum(EXPORT_SCOPES),
  anonymous: z.boolean(),
  journal_head: z.string().nullable(),
});

/** As `sha256sum` writes them, so that anyone can check the files without Patchcourt. */
export function checksumsOf(entries: readonly ZipEntry[]): string {
  const sorted = entries.toSorted((a, b) => compareText(a.name, b.name));
  return sorted.map(({ name, bytes }) => `${hashBytes(bytes)}  ${name}\n`).join('');
}

export function writeBundle({ snapshot, report: { set }, scope, anonymous, journalHead }: Edition): Promise<Buffer> {
  const { rules, journal, ...facts } = snapshot;
  const about: z.infer<typeof bundleSchema> = {
    format: 'patchcourt-bundle-1',
    evaluator: VERSION,
    protocol: protocolOf(snapshot),
    set,
    scope,
    anonymous,
    journal_head: journalHead,
  };
  const texts: Record<BundleFile, string> = {
    'bundle.json': jsonText(about),
    'facts.json': canonicalJson(facts),
    'journal.json': jsonText(journal),
    'ranking.json': jsonText(rankSnapshot(snapshot, { set })),
    'rules.json': jsonText(rules),
  };
  const entries = BUNDLE_FILES.map((name) => ({ name, bytes: Buffer.from(texts[name]) }));
  return writeZip([...entries, { name: CHECKSUMS_FILE, bytes: Buffer.from(checksumsOf(entries)) }]);
}
