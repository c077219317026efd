import { stringify } from 'yaml';
import { storedFile, testFilesOf } from '../../agent/index.ts';
import { sharedExtras } from '../../folder/index.ts';
import {
  fileOf,
  loadTree,
  type Blobs,
  type Calibration,
  type CaseSettings,
  type CaseVersion,
  type Tree,
} from '../../model/index.ts';
import { underFolder } from '../../sandbox/index.ts';
import { loadTestSets } from '../../trial/index.ts';

/** A kit has no reference, so it is told what the public suite did on the reference. */
function publicSettings(
  { validator, suite, ...settings }: CaseSettings,
  calibration: Calibration | null,
): CaseSettings {
  if (suite === undefined) return settings;
  const { ids, referenceRun } = calibration?.reference.length ? calibration.expected.public : { ids: [] };
  if (referenceRun !== undefined)
    return { ...settings, suite: { ...suite, expect: { public: ids }, reference_run: referenceRun } };
  return { ...settings, suite: { ...suite, expect: { public: ids.length > 0 ? ids : suite.expect.public } } };
}

export function kitExtras(blobs: Blobs, version: CaseVersion): Tree {
  const { dockerfile, source_dockerfile, checker } = version.settings;
  return sharedExtras(blobs, version, [dockerfile, source_dockerfile, checker]);
}

/** A case's public files, chosen one by one: nothing is copied and then taken out. */
export function kitCase(blobs: Blobs, version: CaseVersion, calibration: Calibration | null): Tree {
  const { failureLog } = version;
  const { tests = [], files = [] } = loadTestSets(blobs, version).public ?? {};
  const setAside = new Set(
    calibration?.setAside.flatMap(({ suite, id, inReport }) => (suite === 'public' && !inReport ? id : [])),
  );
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
