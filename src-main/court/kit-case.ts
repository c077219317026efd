import { stringify } from 'yaml';
import { fileOf } from '../agent/workspace.ts';
import { storedFile, testFilesOf } from '../judge/agents/agent-input.ts';
import { loadTestSets } from '../judge/prepare.ts';
import type { Blobs } from '../model/blobs.ts';
import type { Calibration } from '../model/facts.ts';
import type { CaseVersion } from '../model/roster.ts';
import type { CaseSettings } from '../model/settings/case.ts';
import { loadTree, type Tree } from '../model/tree.ts';
import { underFolder } from '../sandbox/archive.ts';
import { sharedExtras } from './shared-extras.ts';

/** A kit has no reference, so it is told which of the suite's tests the reference passes. */
function publicSettings(
  { validator, suite, ...settings }: CaseSettings,
  calibration: Calibration | null,
): CaseSettings {
  if (suite === undefined) return settings;
  const shown = calibration?.reference.length ? calibration.expected.public.ids : [];
  return { ...settings, suite: { ...suite, expect: { public: shown.length > 0 ? shown : suite.expect.public } } };
}

export function kitExtras(blobs: Blobs, version: CaseVersion): Tree {
  return sharedExtras(blobs, version, [version.settings.dockerfile, version.settings.checker]);
}

/** A case's public files, chosen one by one: nothing is copied and then taken out. */
export function kitCase(blobs: Blobs, version: CaseVersion, calibration: Calibration | null): Tree {
  const { failureLog } = version;
  const { tests = [], files = [] } = loadTestSets(blobs, version).public ?? {};
  const setAside = new Set(calibration?.setAside.flatMap(({ suite, id }) => (suite === 'public' ? id : [])));
  return [
    fileOf(blobs, 'case.yaml', stringify(publicSettings(version.settings, calibration))),
    { kind: 'folder', path: 'source' },
    ...underFolder('source', loadTree(blobs, version.source)),
    ...underFolder(
      'tests/public',
      testFilesOf(blobs, { tests: tests.filter(({ name }) => !setAside.has(name)), files }),
    ),
    ...(failureLog ? [storedFile(blobs, failureLog.gzipped ? 'failure.log.gz' : 'failure.log', failureLog.blob)] : []),
    ...kitExtras(blobs, version),
  ];
}
