import { readFailure, streamSuppliedLog } from '../../formats/log/index.ts';
import { codeOf, messageOf } from '../../lib/index.ts';
import { loadTree, type BuildFacts, type Calibration, type CaseVersion } from '../../model/index.ts';
import { runTrialWithReruns, type Context, type PreparedCase } from '../../trial/index.ts';
import { concludeQualification, hitLimit, type Circumstances, type ReadBuild } from './conclude-qualification.ts';

async function readRecord({ store, signal }: Context, { failureLog }: CaseVersion): Promise<Circumstances['record']> {
  if (failureLog === null) return null;
  try {
    return { logged: await readFailure(streamSuppliedLog(store.blobs.path(failureLog.blob)), signal), problem: null };
  } catch (error) {
    if (!String(codeOf(error)).startsWith('Z_')) throw error;
    return { logged: [], problem: messageOf(error) };
  }
}

async function readBuild({ store, signal }: Context, build: BuildFacts): Promise<ReadBuild> {
  return { ...build, logged: build.failure === null ? [] : await readFailure(store.blobs.stream(build.log), signal) };
}

/** A build that succeeds is repeated only if it should have failed. One that hit a limit would spend it again. */
function isWorthRepeating({ failureLog }: CaseVersion, { asItStands, passesAsItStands, fault }: Calibration): boolean {
  if (fault !== null || hitLimit(asItStands.build)) return false;
  return asItStands.build.failure !== null || (passesAsItStands && failureLog !== null);
}

/** Builds the unpatched source until it has had its tries, and compares each failure with the recorded one. */
export async function qualify(
  context: Context,
  prepared: PreparedCase,
  calibration: Calibration,
  tries: number,
): Promise<Calibration> {
  const { blobs } = context.store;
  const { version } = prepared;
  const wanted = isWorthRepeating(version, calibration) ? tries : 1;
  if ((calibration.qualification?.tries.length ?? 0) >= wanted) return calibration;
  const repeatedBuilds = (calibration.repeatedBuilds ?? []).filter(({ log }) => blobs.has(log));
  while (repeatedBuilds.length + 1 < wanted) {
    context.activity.update({ detail: `as it stands, try ${repeatedBuilds.length + 2} of ${wanted}` });
    const source = loadTree(blobs, version.source);
    repeatedBuilds.push((await runTrialWithReruns(context, prepared, source, { suites: [], calibration: null })).build);
  }
  const first = await readBuild(context, calibration.asItStands.build);
  const others = await Promise.all(repeatedBuilds.map((build) => readBuild(context, build)));
  const qualification = concludeQualification([first, ...others], {
    record: await readRecord(context, version),
    referenceBuilds: calibration.reference.some(({ build }) => build.failure === null),
  });
  return { ...calibration, repeatedBuilds, qualification };
}
