import { Competition, withSession } from '../../../src-main/competition/index.ts';
import type { Pair, Session } from '../../../src-main/judge/index.ts';
import { hashValue } from '../../../src-main/lib/index.ts';
import type { Attempt, CaseVersion } from '../../../src-main/model/index.ts';
import { hasPassedPrivate } from '../../../src-main/scoring/index.ts';
import { calibrationKey, environmentOf } from '../../../src-main/trial/keys.ts';
import { findingOf } from '../../support/competitions/snapshots.ts';
import { JUDGED_CASES } from './files.ts';

const workOf = ({ track, offer }: Pair) => hashValue([track.id, offer]);

/** Gives each case the calibration of the judged case on its track. Returns the cases' environments. */
async function copyCalibrations(session: Session, cases: CaseVersion[]) {
  const { calibrations } = session.store;
  const environments = new Map<string, string>();
  for (const version of cases) {
    const track = session.rules.tracks.find(({ id }) => id === version.settings.track);
    const original = calibrations.official(cases.find(({ settings }) => settings.track === track.id).hash);
    const key = calibrationKey(await session.prepare(version, track));
    calibrations.keep(key, { ...original, caseVersion: version.hash });
    calibrations.makeOfficial(version.hash, key);
    environments.set(version.id, environmentOf(key, original, track));
  }
  return environments;
}

/** Copies the facts of the judged cases to the other cases, so that a run finds nothing to do. */
export async function storeFullSizeResults(folder: string, findings: number) {
  const competition = Competition.open(folder);
  try {
    const { attempts, connection } = competition.store;
    const { roster, pairs } = await competition.reading();
    const environments = await withSession(competition, { runner: 'host' }, (session) =>
      copyCalibrations(session, roster.cases),
    );
    const originals = new Map<string, Attempt>();
    const flagged = new Set<string>();
    connection.change(() => {
      for (const pair of pairs) {
        const { entry, inputs } = pair;
        const { id, hash } = pair.case as CaseVersion;
        if (JUDGED_CASES.includes(id)) {
          originals.set(workOf(pair), attempts.selectedFor(entry.team, id));
          continue;
        }
        const original = originals.get(workOf(pair));
        const [patch] = original.facts.patches;
        // Teams with the same patch for a case share a finding.
        const isDrawn = flagged.size < findings && parseInt(inputs.slice(0, 2), 16) < 96;
        if (isDrawn && hasPassedPrivate(patch)) flagged.add(inputs);
        const patches = [flagged.has(inputs) ? { ...patch, findings: [findingOf('tests-skipped', 'review')] } : patch];
        const names = { team: entry.team, case: id, caseVersion: hash, entryVersion: entry.hash, inputs };
        const facts = { ...original.facts, patches };
        attempts.add({ ...original, ...names, environment: environments.get(id), facts }, { counts: true });
      }
    });
    return await competition.snapshot();
  } finally {
    await competition.close();
  }
}
