import { compareFailures, keyOfError, readFailure, type LoggedFailure } from '../../../formats/log/index.ts';
import { OrganizerFault, type Hash } from '../../../lib/index.ts';
import type { BuildFacts, Failure, TrialFacts } from '../../../model/index.ts';
import type { Store } from '../../../store/index.ts';

export type FailedBuild = BuildFacts & { failure: Failure };

export interface FirstError {
  /** Equal for the same error in another folder, at another line or on another machine. */
  key: string;
  text: string;
  /** How it compares with the error of the unpatched source. */
  likeness: ReturnType<typeof compareFailures>;
}

/** Any other failed build, such as one that timed out or failed a test, is explained by the judge and not by its log. */
const EXITED = 'build-failed';

const knownErrors = new WeakMap<Store, Map<string, FirstError>>();

export function hasFailed(build: BuildFacts | null): build is FailedBuild {
  return build !== null && build.failure !== null;
}

/** On a build track, a tree that builds and then fails a test is a build failure too. */
export function withFailedTest({ build, suites }: TrialFacts): BuildFacts {
  return { ...build, failure: build.failure ?? suites.public?.failure ?? suites.private?.failure ?? null };
}

/** Finds the first errors of failed builds. Each answer is kept while the store is open, since a log never changes. */
export class BuildErrors {
  readonly #store: Store;
  readonly #known: Map<string, FirstError>;
  readonly #unpatchedBuilds = new Map<Hash, BuildFacts | null>();
  readonly #unpatchedCauses = new Map<Hash, LoggedFailure>();

  constructor(store: Store) {
    this.#store = store;
    this.#known = knownErrors.get(store) ?? new Map<string, FirstError>();
    knownErrors.set(store, this.#known);
  }

  /** Undefined until `read` has been called for such a build. */
  known(build: FailedBuild, caseVersion: Hash): FirstError | undefined {
    return this.#known.get(this.#keyOf(build, caseVersion));
  }

  async read(build: FailedBuild, caseVersion: Hash): Promise<FirstError> {
    const causes = await this.#causesOf(build);
    const text = causes[0]?.text ?? build.failure.message;
    const likeness = await this.#compare(build, causes, this.#unpatched(caseVersion));
    const error = { key: `${build.failure.reason} ${keyOfError(text)}`, text, likeness };
    this.#known.set(this.#keyOf(build, caseVersion), error);
    return error;
  }

  async #compare(
    build: FailedBuild,
    causes: LoggedFailure,
    before: BuildFacts | null,
  ): Promise<FirstError['likeness']> {
    if (before === null) return 'unclear';
    if (!hasFailed(before) || before.failure.reason !== build.failure.reason) return 'different';
    if (build.failure.reason !== EXITED) return before.failure.message === build.failure.message ? 'same' : 'different';
    const causesBefore = this.#unpatchedCauses.get(before.log) ?? (await this.#causesOf(before));
    this.#unpatchedCauses.set(before.log, causesBefore);
    return causes.length === 0 ? 'unclear' : compareFailures(causesBefore, causes);
  }

  async #causesOf({ failure, log }: FailedBuild): Promise<LoggedFailure> {
    if (failure.reason !== EXITED) return [];
    try {
      return await readFailure(this.#store.blobs.stream(log));
    } catch (error) {
      // One lost log must not hide the other groups.
      if (error instanceof OrganizerFault) return [];
      throw error;
    }
  }

  #unpatched(caseVersion: Hash): BuildFacts | null {
    if (!this.#unpatchedBuilds.has(caseVersion)) {
      const calibration = this.#store.calibrations.official(caseVersion);
      this.#unpatchedBuilds.set(caseVersion, calibration && withFailedTest(calibration.asItStands));
    }
    return this.#unpatchedBuilds.get(caseVersion) ?? null;
  }

  #keyOf(build: FailedBuild, caseVersion: Hash): string {
    const before = this.#unpatched(caseVersion);
    return JSON.stringify([build.log, build.failure.message, before?.log, before?.failure?.message]);
  }
}
