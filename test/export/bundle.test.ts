import { describe, expect, test } from 'vitest';
import { BUNDLE_FILES, CHECKSUMS_FILE, checksumsOf } from '../../src-main/export/bundle/bundle.ts';
import { verifyBundle } from '../../src-main/export/bundle/verify-bundle.ts';
import { EXPORT_FORMATS, exportRanking, type ExportOptions } from '../../src-main/export/export-ranking.ts';
import { readZip, type ZipEntry } from '../../src-main/lib/archives/read-zip.ts';
import { writeZip } from '../../src-main/lib/archives/write-zip.ts';
import { hashBytes, hashValue } from '../../src-main/lib/hash.ts';
import { chainEntry } from '../../src-main/model/journal/chain.ts';
import type { Decision } from '../../src-main/model/journal/decisions.ts';
import { rankSnapshot } from '../../src-main/scoring/ranking/rank.ts';
import { findingOf, patchOf, snapshotOf, type Play } from '../support/competitions/snapshots.ts';

const TEXT = 'SECRET-text of WHO-ann';

/** Everything hidden says SECRET and everything about a team says WHO, in every place that holds free text. */
function competition(scoring = 'build-success-rate') {
  const flagged = patchOf('passes', {
    notes: [TEXT],
    findings: [{ ...findingOf('hook', 'reject'), path: TEXT, message: TEXT }],
  });
  const plays: Record<string, Play[]> = {
    'WHO-ann': ['passes', { patches: [flagged] }, 'passes', 'no-fix', null],
    'WHO-bob': ['private-fails', 'build-fails', 'organizer-fault', 'passes', null],
    'WHO-cyd': ['passes', 'passes', 'passes', 'passes', null],
  };
  const hidden = (id: string) => ({
    id,
    set: 'hidden' as const,
    tags: [id],
    setAside: [{ suite: 'private' as const, id: TEXT, why: 'unstable' as const }],
  });
  const cases = [
    {},
    hidden('SECRET-a'),
    hidden('SECRET-b'),
    hidden('SECRET-c'),
    { ...hidden('SECRET-d'), version: null },
  ];
  const snapshot = snapshotOf({ scoring, audit: { patterns: [{ id: 'own', match: TEXT }] } }, plays, cases);
  for (const team of snapshot.teams) Object.assign(team, { name: `WHO ${team.id}`, members: ['WHO-member'] });
  for (const { facts } of snapshot.results) {
    facts.notes = [TEXT];
    facts.usage.methods = { cpuSeconds: TEXT };
    facts.venue!.image = TEXT;
    facts.stages[0]!.failure = { reason: 'timeout', message: TEXT };
    for (const patch of facts.patches) patch.name = TEXT;
    const failures = facts.patches.flatMap(({ build, suites }) => [build?.failure, suites.private?.failure]);
    for (const failure of [facts.mishap, ...failures]) if (failure) failure.message = TEXT;
  }
  const test = hashValue('test');
  const decisions: Decision[] = [
    { kind: 'finding', case: 'SECRET-a', change: flagged.applied!.change, rule: 'hook', ruling: 'clear' },
    { kind: 'void-case', case: 'SECRET-c' },
    { kind: 'disqualify', team: 'WHO-cyd' },
    { kind: 'rebuttal-test', case: 'SECRET-b', test, name: TEXT, ruling: 'accept' },
    { kind: 'rebuttal-close', track: 'main', tests: [{ case: 'SECRET-b', test }] },
    {
      kind: 'amend',
      pins: test,
      changes: [TEXT],
      ranksBefore: [{ set: 'hidden', track: 'main', team: 'WHO-ann', rank: 1 }],
    },
  ];
  for (const decision of decisions) {
    snapshot.journal.push(
      chainEntry(snapshot.journal.at(-1), { who: 'chair', when: '2027-01-01T00:00:00Z', why: TEXT, decision }),
    );
  }
  snapshot.adversarial = [{ case: 'SECRET-b', buildKey: flagged.buildKey!, test, passed: false }];
  snapshot.caveats = [
    { code: 'drift', message: TEXT, team: 'WHO-ann', case: 'SECRET-a' },
    { code: 'recheck', message: TEXT },
  ];
  return { ...snapshot, frozen: true };
}

const DIFFS = { read: () => Buffer.from(TEXT) };
const exported = async (options: Partial<ExportOptions>, snapshot = competition()) =>
  (await exportRanking(snapshot, { format: 'bundle', scope: 'full', anonymous: false, ...options }, DIFFS)).bytes;

async function contents(options: Partial<ExportOptions>) {
  const bytes = await exported(options);
  return bytes.toString('latin1', 0, 2) === 'PK'
    ? (await readZip(bytes)).map((entry) => entry.name + entry.bytes).join()
    : bytes.toString();
}

describe.each(EXPORT_FORMATS)('%s', (format) => {
  test('holds nothing hidden when public, and no team when anonymous', async () => {
    expect(await contents({ format })).toMatch(format === 'build-bench' ? /WHO/ : /SECRET.*WHO|WHO.*SECRET/s);
    for (const set of ['public', 'hidden'] as const) {
      // A public case's diffs are published, and here every diff is the same secret.
      const isOpen = format === 'build-bench-results' && set === 'public';
      expect((await contents({ format, set, scope: 'public' })).replaceAll(isOpen ? TEXT : '', '')).not.toContain(
        'SECRET',
      );
      expect(await contents({ format, set, anonymous: true })).not.toContain('WHO');
    }
  });
});

test.each<Partial<ExportOptions>>([{}, { scope: 'public' }, { anonymous: true }, { scope: 'public', anonymous: true }])(
  'a bundle made with %j verifies, with the true scores',
  async (options) => {
    for (const snapshot of [competition(), competition('patch-quality')]) {
      const bytes = await exported(options, snapshot);
      const { ranking, ...verification } = await verifyBundle(bytes, hashBytes(bytes));
      const essence = ({ tracks: [track] }) => [
        track.caveats.map(({ code }) => code),
        track.rows.map(({ team, name, members, ...row }) => row),
      ];
      expect(verification).toEqual({ ok: true, hash: hashBytes(bytes), problems: [] });
      expect(essence(ranking!)).toEqual(essence(rankSnapshot(snapshot)));
    }
  },
);

test('a case too broken to show its set is treated as hidden, and holds up both sets', async () => {
  const cases = [{}, { id: 'SECRET', track: null, version: null }];
  const snapshot = snapshotOf({ scoring: 'build-success-rate' }, { a: ['passes'] }, cases);
  for (const set of ['public', 'hidden'] as const) {
    const json = (await exported({ format: 'json', scope: 'public', set }, snapshot)).toString();
    expect(json).toContain('broken-case');
    expect(json).not.toContain('SECRET');
  }
});

test("with no hidden case, an amendment's reason is still masked, and the live leaderboard gives no reason", async () => {
  const snapshot = snapshotOf({ scoring: 'build-success-rate' }, { a: ['passes'], b: ['passes'] }, [{}]);
  const sign = (decision: Decision, why: string) =>
    snapshot.journal.push(
      chainEntry(snapshot.journal.at(-1), { who: 'chair', when: '2027-01-01T00:00:00Z', why, decision }),
    );
  sign({ kind: 'amend', pins: hashValue(1), changes: ['[withheld] was wrong.'], ranksBefore: [] }, 'SECRET was wrong');
  sign({ kind: 'undo', entry: snapshot.journal[0].id }, 'It was right.');
  sign({ kind: 'disqualify', team: 'b' }, 'SECRET copying');
  const bundle = await exported({ scope: 'public' }, snapshot);
  const journal = JSON.parse((await readZip(bundle)).find(({ name }) => name === 'journal.json').bytes.toString());
  expect(journal).toMatchObject([{ why: '[withheld] was wrong.' }, { decision: { entry: journal[0].id } }, {}]);
  expect(await verifyBundle(bundle)).toMatchObject({ ok: true });
  const json = async (live: boolean) =>
    (await exported({ format: 'json', scope: 'public', live }, snapshot)).toString();
  expect(await json(false)).toContain('SECRET');
  expect(await json(true)).not.toContain('SECRET');
});

describe('verify', () => {
  const problemsAfter = async (change: (entries: ZipEntry[]) => ZipEntry[]) => {
    const { ok, problems } = await verifyBundle(await writeZip(change(await readZip(await exported({})))));
    expect(ok).toBe(false);
    return problems.join('\n');
  };
  const edit = (file: string, change: (text: string) => string) => (entries: ZipEntry[]) =>
    entries.map(({ name, bytes }) => ({ name, bytes: name === file ? Buffer.from(change(bytes.toString())) : bytes }));
  const reseal = (entries: ZipEntry[]) =>
    edit(CHECKSUMS_FILE, () => checksumsOf(entries.filter(({ name }) => name !== CHECKSUMS_FILE)))(entries);

  test.each([...BUNDLE_FILES, CHECKSUMS_FILE])('names %s when it is changed, removed or doubled', async (file) => {
    expect(await problemsAfter(edit(file, (text) => `${text} `))).toContain(`${file} was altered`);
    expect(await problemsAfter((entries) => entries.filter(({ name }) => name !== file))).toContain(
      `${file} was removed`,
    );
    expect(await problemsAfter((entries) => [...entries, entries.find(({ name }) => name === file)!])).toContain(
      `${file} was added`,
    );
  });

  test('sees through fresh checksums', async () => {
    const forge = (file: string, from: string, to: string) =>
      problemsAfter((entries) => reseal(edit(file, (text) => text.replace(from, to))(entries)));
    expect(await forge('ranking.json', '"score": 0,', '"score": 1,')).toContain(
      'gives WHO-bob rank 2 with score 1, but',
    );
    expect(await forge('journal.json', 'chair', 'other')).toContain('entry 1');
    expect(await forge('facts.json', '"patches":[', '"nothing":[')).toContain('cannot be recomputed');
    expect(await problemsAfter((entries) => reseal([...entries, { name: 'extra', bytes: Buffer.from('') }]))).toBe(
      'extra was added.',
    );
  });

  test('fails a cut bundle and another hash, and refuses what is no bundle', async () => {
    const bytes = await exported({});
    expect((await verifyBundle(bytes.subarray(0, 500))).ok).toBe(false);
    expect((await verifyBundle(bytes, hashValue('other'))).problems).toEqual([
      "The bundle's hash is not the published one.",
    ]);
    const hash = hashBytes(bytes);
    for (const pasted of [`${hash}  final.zip\n`, `SHA256 (final.zip) = ${hash.toUpperCase()}`, `sha256:${hash}`])
      expect((await verifyBundle(bytes, pasted)).problems).toEqual([]);
    const unreadable = { 'no SHA-256': hash.slice(1), 'several hashes': `${hashValue('other')}  ${hash}.zip` };
    for (const [cause, pasted] of Object.entries(unreadable))
      expect(await verifyBundle(bytes, pasted)).toMatchObject({
        ok: false,
        problems: [expect.stringContaining(cause)],
      });
    await expect(verifyBundle(Buffer.from('rank,team'))).rejects.toThrow('not a bundle');
  });
});

test('a bundle of version 1.0.0 verifies, though it ranks a team with no score and says less about a tie', async () => {
  const snapshot = snapshotOf(
    { scoring: 'build-success-rate', tie_break: ['cpu'] },
    { a: ['passes'], b: ['passes'], c: [null] },
  );
  const { bytes } = await exportRanking(snapshot, { format: 'bundle', scope: 'full', anonymous: false }, {});
  const withRank = async (rank: number) => {
    const asThen = (key, value) =>
      key === 'rank'
        ? (value ?? rank)
        : key === 'steps'
          ? [{ criterion: 'cpu', result: 'skipped', value: null }]
          : value;
    const entries = (await readZip(bytes))
      .filter(({ name }) => name !== CHECKSUMS_FILE)
      .map((entry) =>
        entry.name === 'ranking.json'
          ? { ...entry, bytes: Buffer.from(JSON.stringify(JSON.parse(String(entry.bytes), asThen))) }
          : entry,
      );
    return verifyBundle(
      await writeZip([...entries, { name: CHECKSUMS_FILE, bytes: Buffer.from(checksumsOf(entries)) }]),
    );
  };
  expect([(await withRank(3)).ok, (await withRank(1)).ok]).toEqual([true, false]);
});
