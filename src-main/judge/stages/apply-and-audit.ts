import { auditChangesInTurns, type AuditContext } from '../../audit/index.ts';
import {
  applyPatch,
  checkPaths,
  hashChanges,
  measureChanges,
  patchOptionsOf,
  renderDiff,
} from '../../formats/patch/index.ts';
import { nextTurn } from '../../lib/index.ts';
import {
  kindOf,
  loadTree,
  openSource,
  partsOf,
  storeOverlay,
  type Failure,
  type PatchFacts,
  type Source,
} from '../../model/index.ts';
import { testBlobs } from '../../trial/index.ts';
import type { AttemptDraft, AttemptContext, Stage } from './stage.ts';

// Nobody pastes a larger test into a patch, and the audit would pay for reading it.
const AUDITED_TEST_BYTES = 64 * 1024;

function auditContextOf(job: AttemptContext, source: Source): AuditContext {
  const { image, tests, track } = job.calibrated();
  const { team, settings } = job.pair.entry;
  const textOf = (blob: string): string => testBlobs(job.store.blobs).read(blob).toString('utf8');
  return {
    arch: image.arch,
    source,
    // A dry run's team has a name of our own making, which honest code may well hold.
    teams: job.purpose === 'dry-run' ? [] : [team, settings.name ?? []].flat(),
    publicTests: [
      ...(tests.public?.tests ?? []).flatMap((test) => {
        if ((kindOf(test).file?.recordedBytes(test) ?? 0) > AUDITED_TEST_BYTES) return [];
        const { main, expected } = partsOf(test);
        return { name: test.name, input: textOf(main), expected: expected === null ? '' : textOf(expected) };
      }),
      ...(tests.public?.files ?? [])
        .filter(({ bytes }) => bytes <= AUDITED_TEST_BYTES)
        .map(({ path, blob }) => ({ name: path, input: textOf(blob), expected: '' })),
    ],
    patterns: track.audit.patterns,
  };
}

/** Null for an empty diff, which gets no label. */
async function examine(
  job: AttemptContext,
  audit: AuditContext,
  source: Source,
  offered: AttemptDraft['offered'][number],
): Promise<PatchFacts | null> {
  const { blobs } = job.store;
  const { version, track } = job.calibrated();
  const result = applyPatch(blobs.read(offered.blob), source, patchOptionsOf(track.patches, offered));
  if (result.status === 'empty') return null;
  const facts: PatchFacts = {
    name: offered.name,
    submitted: offered.blob,
    ...(offered.fromWorktree && { fromWorktree: true }),
    notes: result.notes,
    refusal: null,
    applied: null,
    duplicateOf: null,
    findings: [],
    buildKey: null,
    build: null,
    suites: { public: null, private: null },
    reused: false,
    writtenAtSeconds: offered.writtenAtSeconds ?? null,
  };
  if (result.status === 'refused') return { ...facts, refusal: result.failure };
  // Applying and storing a patch at one stretch would stall the window that may share this thread.
  await nextTurn();
  const { changes } = result;
  const refusal = checkPaths(changes, version.settings);
  return {
    ...facts,
    refusal,
    applied: {
      ...measureChanges(changes),
      change: hashChanges(changes),
      tree: storeOverlay(blobs, version.source, changes),
      diff: blobs.put(renderDiff(changes)),
    },
    findings: refusal === null ? await auditChangesInTurns(changes, audit) : [],
  };
}

function objectionTo({ refusal, findings }: PatchFacts, job: AttemptContext): Failure | null {
  const severities = new Map(Object.entries(job.pair.track.audit.rules));
  const rejection = findings.find(({ rule, severity }) => (severities.get(rule) ?? severity) === 'reject');
  return refusal ?? (rejection ? { reason: 'bypass', message: rejection.message } : null);
}

export const applyAndAudit: Stage = async (job, draft, say) => {
  if (draft.offered.length === 0) return 'skipped';
  const source = openSource(job.store.blobs, loadTree(job.store.blobs, job.calibrated().version.source));
  const audit = auditContextOf(job, source);
  const objections: Failure[] = [];
  for (const offered of draft.offered) {
    const patch = await examine(job, audit, source, offered);
    if (patch === null) {
      draft.notes.push(`${offered.name} is empty.`);
      say(`${offered.name}: empty`);
      continue;
    }
    const tree = patch.applied?.tree.content;
    patch.duplicateOf =
      draft.patches.find(({ applied }) => applied !== null && applied.tree.content === tree)?.name ?? null;
    draft.patches.push(patch);
    const objection = objectionTo(patch, job);
    if (objection !== null) objections.push({ ...objection, message: `${patch.name}: ${objection.message}` });
    say(`${patch.name}: ${patch.refusal?.message ?? 'applies'}`);
    if (patch.duplicateOf !== null) say(`  gives the same tree as ${patch.duplicateOf}`);
    for (const note of patch.notes) say(`  ${note}`);
    for (const { rule, path, line, message } of patch.findings)
      say(`  ${path ?? ''}:${line ?? ''}: ${rule}: ${message}`);
  }
  return objections[0] ?? 'passed';
};
