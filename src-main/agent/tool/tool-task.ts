import { correctPrograms, sharedExtras } from '../../folder/index.ts';
import { OrganizerFault } from '../../lib/index.ts';
import { loadTree, resolveLimits, type Blobs, type Track, type Tree } from '../../model/index.ts';
import { underFolder, type Runner } from '../../sandbox/index.ts';
import type { CalibratedCase } from '../../trial/index.ts';
import { PLACES } from '../input/workspace.ts';
import { publicTestsOf, type PublicTests } from './public-tests.ts';

/** A case as Cerberus, the platform of APR-COMP, shows it to a tool. */
export interface ToolTask {
  benchmark: string;
  /** /setup/BENCHMARK/SUBJECT/BUG_ID, with the scripts. */
  setup: string;
  /** /experiment/BENCHMARK/SUBJECT/BUG_ID, with the source in src/. */
  experiment: string;
  /** The element of meta-data.json. */
  metaData: Record<string, unknown>;
  tests: PublicTests;
  /** The checker, and the files that it names. */
  checkerFiles: Tree;
  /** Correct programs to learn from, by their paths in `setup`. */
  correctFiles: Tree;
}

export const SCRIPT_NAMES = {
  config_script: 'config_subject',
  build_script: 'build_subject',
  test_script: 'run_test',
  pub_test_script: 'run_public_tests',
};

export function isWritable({ agent_sandbox }: Track): boolean {
  return agent_sandbox === 'writable';
}

/** Throws if the track's agents cannot run on this runner. */
export function requireAgentSandbox({ kind }: Pick<Runner, 'kind'>, track: Track): void {
  if (!isWritable(track) || kind !== 'kubernetes') return;
  const cause = `The track ${track.id} has agent_sandbox: writable, but pods never run as root or write to their image.`;
  throw new OrganizerFault('needs-docker', `${cause} Judge its agents with --runner docker.`);
}

/** Null on a track whose agents get no such task. */
export function toolTaskOf(blobs: Blobs, calibrated: CalibratedCase): ToolTask | null {
  const { version, track } = calibrated;
  if (!isWritable(track)) return null;
  const { meta_data: given = {}, checker, limits } = version.settings;
  const { benchmark = track.id.replaceAll('/', '-'), subject = version.id, bug_id = '1', line_numbers = [] } = given;
  const experiment = `${PLACES.experiment}/${benchmark}/${subject}/${bug_id}`;
  const paths = loadTree(blobs, version.source).map(({ path }) => path);
  const files = given.source_file ?? (paths.length === 1 ? paths : []);
  const tests = publicTestsOf(blobs, calibrated);
  const correctFiles = underFolder('correct', correctPrograms(loadTree(blobs, version.extras), version.settings));
  const metaData = {
    ...given.more,
    id: 1,
    benchmark,
    subject,
    bug_id,
    language: given.language,
    source_file: files[0],
    source_file_list: files,
    line_numbers,
    localization: files.map((source_file, at) => ({ source_file, line_numbers: at === 0 ? line_numbers : [] })),
    ...(correctFiles.length > 0 && { correct_files: correctFiles.map(({ path }) => path) }),
    failing_test_identifiers: tests.failing,
    passing_test_identifiers: tests.passing,
    count_neg: tests.failing.length,
    count_pos: tests.passing.length,
    test_timeout: resolveLimits(track.limits, limits).test_seconds,
    ...SCRIPT_NAMES,
    checker: checker && `checker/${checker}`,
    src: { root_abspath: `${experiment}/src`, entrypoint: { file: files[0] } },
    output_dir_abspath: PLACES.aprOutput,
  };
  const withoutLock = { ...version, settings: { ...version.settings, lock: undefined } };
  const checkerFiles = checker === undefined ? [] : sharedExtras(blobs, withoutLock, [checker]);
  return {
    benchmark,
    setup: `${PLACES.setup}/${benchmark}/${subject}/${bug_id}`,
    experiment,
    metaData,
    tests,
    checkerFiles,
    correctFiles,
  };
}
