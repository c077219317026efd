import { hashValue } from '../../../src-main/lib/hash.ts';
import type { AttemptFailure, Finding, PatchFacts } from '../../../src-main/model/facts/attempt.ts';
import { NO_USAGE, type Usage } from '../../../src-main/model/facts/usage.ts';
import type { Snapshot, SnapshotCase, SnapshotResult } from '../../../src-main/model/results/snapshot.ts';
import { competitionSchema, resolveRules } from '../../../src-main/model/settings/competition.ts';
import { STAGES } from '../../../src-main/model/vocabulary.ts';

export const PATCH_FATES = ['refused', 'build-fails', 'public-fails', 'private-fails', 'passes'] as const;
export const ATTEMPT_FAILURES = ['agent-failure', 'invalid-output', 'organizer-fault', 'cancelled'] as const;

type PatchFate = (typeof PATCH_FATES)[number];

/** What a team did on a case. `null` is not judged yet. */
export type Play =
  | null
  | PatchFate
  | AttemptFailure['kind']
  | 'no-fix'
  | { patches?: (PatchFate | PatchFacts)[]; mishap?: AttemptFailure['kind']; usage?: Partial<Usage>; stale?: boolean };

const BLOB = hashValue('blob');

export function findingOf(rule: string, severity: Finding['severity']): Finding {
  return { rule, severity, path: 'Makefile', line: 3, side: 'new', message: `Found ${rule}.` };
}

/** Patches with the same `content` are the same change and the same build. */
export function patchOf(
  fate: PatchFate,
  { content = fate, lines = 2, ...rest }: Partial<PatchFacts> & { content?: string; lines?: number } = {},
): PatchFacts {
  const failure = (at: PatchFate, reason: string) => (fate === at ? { reason, message: `The patch ${at}.` } : null);
  const reaches = (step: PatchFate) => PATCH_FATES.indexOf(fate) >= PATCH_FATES.indexOf(step);
  const suite = (at: PatchFate) =>
    reaches(at)
      ? { failure: failure(at, 'wrong-output'), passed: fate === at ? 1 : 2, total: 2, seconds: 0.1, results: BLOB }
      : null;
  const change = hashValue(['change', content]);
  const tree = { content: change, manifest: BLOB };
  const build = { exitCode: 0, seconds: 1, cpuSeconds: 1, peakMemoryBytes: 1e6, method: null, compilerCache: false };
  const applies = fate !== 'refused';
  return {
    name: '1.diff',
    submitted: BLOB,
    notes: [],
    refusal: failure('refused', 'does-not-apply'),
    applied: applies ? { change, tree, diff: BLOB, linesAdded: lines - 1, linesRemoved: 1, filesChanged: 1 } : null,
    duplicateOf: null,
    findings: [],
    buildKey: applies ? hashValue(['build', content]) : null,
    build: applies ? { ...build, failure: failure('build-fails', 'timeout'), log: BLOB, artifacts: BLOB } : null,
    suites: { public: suite('public-fails'), private: suite('private-fails') },
    reused: false,
    writtenAtSeconds: null,
    ...rest,
  };
}

function spellOut(play: NonNullable<Play>): Extract<Play, object> {
  if (typeof play === 'object') return play;
  if (play === 'no-fix') return {};
  return ATTEMPT_FAILURES.includes(play as AttemptFailure['kind'])
    ? { mishap: play as AttemptFailure['kind'] }
    : { patches: [play as PatchFate] };
}

export function resultOf(
  id: number,
  track: string,
  team: string,
  caseId: string,
  play: NonNullable<Play>,
): SnapshotResult {
  const { patches = [], mishap, usage, stale = false } = spellOut(play);
  const finishedAt = '2027-01-01T00:00:00.000Z';
  return {
    id,
    track,
    team,
    case: caseId,
    purpose: 'official',
    caseVersion: BLOB,
    entryVersion: BLOB,
    inputs: BLOB,
    environment: BLOB,
    finishedAt,
    stale,
    facts: {
      stages: STAGES.map((name) => ({
        name,
        status: 'passed',
        startedAt: finishedAt,
        seconds: 0,
        failure: null,
        log: null,
      })),
      mishap: mishap === undefined ? null : { kind: mishap, reason: 'crashed', message: `There was a ${mishap}.` },
      patches: patches.map((patch, at) => ({
        ...(typeof patch === 'string' ? patchOf(patch) : patch),
        name: `${at + 1}.diff`,
      })),
      notes: [],
      usage: { ...NO_USAGE, ...usage },
      transcript: null,
      venue: { runner: 'docker', engine: 'test', image: 'test', arch: 'x86_64', emulated: false },
    },
  };
}

/**
 * A competition of one track, `main`, written as in competition.yaml. Each team has one play for each of the cases
 * `c1`, `c2` and so on; `cases` overrides their fields. The rebuttal is waived unless the track opens it.
 */
export function snapshotOf(
  track: { scoring: string; id?: string } & Record<string, unknown>,
  plays: Record<string, Play[]>,
  cases: Partial<SnapshotCase>[] = [],
): Snapshot {
  const trackId = track.id ?? 'main';
  const written = { name: 'Test Cup', rebuttal: 'none', tracks: [{ ...track, id: trackId }] };
  const count = Math.max(cases.length, ...Object.values(plays).map((row) => row.length));
  const allCases = Array.from({ length: count }, (_, at): SnapshotCase => ({
    id: `c${at + 1}`,
    track: trackId,
    set: 'public',
    version: hashValue(['case', at]),
    arch: 'x86_64',
    tags: [],
    passesAsItStands: false,
    privateTestsWithheld: false,
    setAside: [],
    ...cases[at],
  }));
  return {
    rules: resolveRules(competitionSchema.parse(written)),
    frozen: false,
    cases: allCases,
    teams: Object.keys(plays).map((id) => ({ id, name: null, members: [], tracks: [trackId], version: hashValue(id) })),
    results: Object.entries(plays).flatMap(([team, row], index) =>
      row.flatMap((play, at) =>
        play === null ? [] : [resultOf(index * count + at + 1, trackId, team, allCases[at]!.id, play)],
      ),
    ),
    adversarial: [],
    journal: [],
    caveats: [],
  };
}
