import { z } from 'zod';
import {
  canonicalJson,
  hashBytes,
  InputError,
  messageOf,
  readZip,
  VERSION,
  type Hash,
  type ZipEntry,
} from '../../lib/index.ts';
import {
  competitionSchema,
  findBrokenLink,
  journalEntrySchema,
  resolveRules,
  type Snapshot,
} from '../../model/index.ts';
import { rankSnapshot, type Ranking } from '../../scoring/index.ts';
import { BUNDLE_FILES, bundleSchema, CHECKSUMS_FILE, checksumsOf, type BundleFile } from './bundle.ts';
import { asReleased } from './released-ranking.ts';
import { publishedHashProblems } from './published-hash.ts';

export interface Verification {
  ok: boolean;
  /** The hash of the bundle's bytes. Compare it with the published hash, since anyone can write new checksums. */
  hash: Hash;
  problems: string[];
  /** Recomputed from the bundle's facts; null when they cannot be read. */
  ranking: Ranking | null;
}

// Checks only the outer shape. If scoring then throws on the contents, the bundle fails too.
const list = z.array(z.looseObject({}));
const factsSchema = z.strictObject({
  frozen: z.boolean(),
  amendments: list.optional(),
  cases: list,
  teams: list,
  results: list,
  adversarial: list,
  caveats: list,
});
const publishedSchema = z.looseObject({
  tracks: z.array(
    z.looseObject({
      id: z.string(),
      rows: z.array(z.looseObject({ team: z.string(), rank: z.unknown(), score: z.unknown() })),
    }),
  ),
});

function sealProblems(entries: readonly ZipEntry[]): string[] {
  const expected: string[] = [...BUNDLE_FILES, CHECKSUMS_FILE];
  const names = entries.map(({ name }) => name);
  const checksums = entries.find(({ name }) => name === CHECKSUMS_FILE)?.bytes.toString();
  const sealed = entries.filter(({ name }) => name !== CHECKSUMS_FILE && expected.includes(name));
  const problems = [
    ...expected.filter((name) => !names.includes(name)).map((name) => `${name} was removed.`),
    ...names
      .filter((name, at) => !expected.includes(name) || names.indexOf(name) < at)
      .map((name) => `${name} was added.`),
    ...sealed
      .filter((entry) => checksums?.includes(checksumsOf([entry])) === false)
      .map(({ name }) => `${name} was altered: it does not match its line in ${CHECKSUMS_FILE}.`),
  ];
  return problems.length === 0 && checksums !== checksumsOf(sealed) ? [`${CHECKSUMS_FILE} was altered.`] : problems;
}

function rankingProblems(published: z.infer<typeof publishedSchema>, ranking: Ranking): string[] {
  if ([ranking, asReleased(ranking)].map(canonicalJson).includes(canonicalJson(published))) return [];
  const moved = ranking.tracks.flatMap(({ id, rows }) => {
    const claims = new Map(published.tracks.find((track) => track.id === id)?.rows.map((row) => [row.team, row]));
    return rows.flatMap(({ team, rank, score }) => {
      const claim = claims.get(team);
      if (claim?.rank === rank && claim.score === score) return [];
      const claimed = claim
        ? `rank ${JSON.stringify(claim.rank)} with score ${JSON.stringify(claim.score)}`
        : 'no place';
      return `On the track ${id}, ranking.json gives ${team} ${claimed}, but the facts give rank ${rank} with score ${score}.`;
    });
  });
  return moved.length > 0 ? moved : ['ranking.json is not the ranking that the facts, the rules and the journal give.'];
}

function recompute(entries: readonly ZipEntry[]): Pick<Verification, 'problems' | 'ranking'> {
  const read = <Value>(file: BundleFile, schema: z.ZodType<Value>): Value => {
    try {
      return schema.parse(JSON.parse(entries.find(({ name }) => name === file)?.bytes.toString() ?? ''));
    } catch (cause) {
      throw new Error(`${file} is not as Patchcourt ${VERSION} writes it.`, { cause });
    }
  };
  const about = read('bundle.json', bundleSchema);
  const journal = read('journal.json', z.array(journalEntrySchema));
  const rules = resolveRules(read('rules.json', competitionSchema));
  const snapshot = { ...read('facts.json', factsSchema), rules, journal } as unknown as Snapshot;
  const ranking = rankSnapshot(snapshot, { set: about.set });

  const problems = rankingProblems(read('ranking.json', publishedSchema), ranking);
  if (problems.length > 0 && about.evaluator !== VERSION) {
    problems.push(
      `Patchcourt ${about.evaluator} made the bundle, and this is ${VERSION}. Verify it with that version too.`,
    );
  }
  const broken = findBrokenLink(journal);
  if (broken !== null) problems.push(`journal.json was altered at or just before its entry ${broken + 1}.`);
  return { problems, ranking };
}

/** Checks the seal and the journal's chain, and recomputes the ranking. It runs nothing and writes nothing. */
export async function verifyBundle(bytes: Buffer, publishedHash?: string): Promise<Verification> {
  if (bytes.toString('latin1', 0, 2) !== 'PK') {
    throw new InputError(
      'This is not a bundle: it is no zip archive.',
      'Give the file that `export --format bundle` wrote.',
    );
  }
  const hash = hashBytes(bytes);
  const problems = publishedHashProblems(hash, publishedHash ?? hash);
  try {
    const entries = await readZip(bytes);
    problems.push(...sealProblems(entries));
    const recomputed = recompute(entries);
    problems.push(...recomputed.problems);
    return { ok: problems.length === 0, hash, problems, ranking: recomputed.ranking };
  } catch (error) {
    return {
      ok: false,
      hash,
      problems: [...problems, `The ranking cannot be recomputed: ${messageOf(error)}`],
      ranking: null,
    };
  }
}
