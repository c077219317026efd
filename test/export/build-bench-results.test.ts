import { expect, test } from 'vitest';
import { exportRanking, type ExportOptions } from '../../src-main/export/export-ranking.ts';
import { readZip } from '../../src-main/lib/archives/read-zip.ts';
import { snapshotOf } from '../support/competitions/snapshots.ts';

const DIFF = '--- a/input/x\n+++ b/input/x\n';

async function filesOf(snapshot: ReturnType<typeof snapshotOf>, options: Partial<ExportOptions> = {}) {
  const request = { format: 'build-bench-results', scope: 'public', anonymous: false, ...options } as const;
  const { bytes } = await exportRanking(snapshot, request, { read: () => Buffer.from(DIFF) });
  return Object.fromEntries((await readZip(bytes)).map((entry) => [entry.name, entry.bytes.toString()]));
}

test("each outcome gets the platform's status, and each applied patch its diff", async () => {
  const plays = ['passes', 'build-fails', 'refused', 'no-fix', 'agent-failure', 'organizer-fault'] as const;
  const cases = plays.map((id) => ({ id }));
  const files = await filesOf(snapshotOf({ scoring: 'build-success-rate' }, { a: [...plays] }, cases));
  const results = plays.map((id) => JSON.parse(files[`a/${id}/case-run-result.json`]!));
  expect(results.map(({ status, validator_status }) => [status, validator_status])).toEqual([
    ['succeeded', 'succeeded'],
    ['timeout', 'timeout'],
    ['invalid_patch', 'invalid_patch'],
    ['no_fix', null],
    [expect.stringMatching(/^(agent_error|timeout)$/), null],
    ['infrastructure_error', null],
  ]);
  expect(results[0]).toMatchObject({
    case_run_id: expect.stringMatching(/^CR-[0-9a-f]{16}$/),
    repair_size_bytes: DIFF.length,
    modified_files: 1,
    timed_out: false,
  });
  expect(results.map(({ case_ordinal }) => case_ordinal).sort()).toEqual([1, 2, 3, 4, 5, 6]);
  expect(plays.filter((id) => files[`a/${id}/repair.diff`] === DIFF)).toEqual(['passes', 'build-fails']);
  expect(JSON.parse(files['index.json']!)).toMatchObject({ provisional: true });
  const audits = Object.fromEntries(JSON.parse(files['index.json']!).results.map((each) => [each.case, each.audit]));
  expect(audits).toMatchObject({ passes: 'pass', refused: null });
});

test("a hidden case's diff is only in the full scope, and no diff is in an anonymous export", async () => {
  const snapshot = snapshotOf({ scoring: 'build-success-rate' }, { a: ['passes', 'passes'] }, [
    { id: 'open' },
    { id: 'secret', set: 'hidden' },
  ]);
  const names = async (options: Partial<ExportOptions>) =>
    Object.keys(await filesOf(snapshot, options)).filter((name) => name !== 'index.json');
  expect(await names({ set: 'hidden' })).toEqual(['a/hidden-1/case-run-result.json']);
  expect(await names({ set: 'hidden', scope: 'full' })).toContain('a/secret/repair.diff');
  expect(await names({ set: 'public' })).toContain('a/open/repair.diff');
  expect(await names({ set: 'public', anonymous: true })).toEqual(['team-1/open/case-run-result.json']);
});
