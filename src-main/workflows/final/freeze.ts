import {
  compareById,
  findDrift,
  hashImageRequest,
  THIS_EVALUATOR,
  withImages,
  withSession,
  wordAmendment,
  type Competition,
  type EngineOptions,
} from '../../competition/index.ts';
import { damageOf } from '../../folder/index.ts';
import { prepareRuntimes, Session } from '../../judge/index.ts';
import {
  compareNatural,
  compareText,
  describeProblem,
  InputError,
  OrganizerFault,
  settleAll,
  type Hash,
} from '../../lib/index.ts';
import type { Drift, PinnedImage, Pins, Roster, RunnerKind } from '../../model/index.ts';
import { rankSnapshot } from '../../scoring/index.ts';
import { takeJudgeLock } from '../../store/index.ts';

export interface FreezeRequest extends EngineOptions {
  who: string;
}

export interface AmendRequest extends FreezeRequest {
  reason: string;
  /** Only these cases; by default every case that differs. */
  cases?: readonly string[];
  /** Takes competition.yaml as it is now, too. */
  rules?: boolean;
}

/** Gets every image that the roster needs, as its name stands now, and pins it all. */
async function pin(competition: Competition, roster: Roster, options: EngineOptions): Promise<Pins> {
  const [broken] = roster.brokenCases;
  if (broken !== undefined) throw new InputError('A broken case cannot be pinned.', describeProblem(broken.problem));
  const images = new Map<Hash, PinnedImage>();
  return withSession(competition, { ...options, unpinned: true }, async ({ store, runner, signal, activities }) => {
    const recording = withImages(runner, async (request) => {
      const image = await runner.prepareImage(request);
      images.set(hashImageRequest(request), { request: hashImageRequest(request), name: image.name, id: image.id });
      return image;
    });
    const session = new Session({ store, runner: recording, rules: roster.rules, signal, activities });
    const prepare = roster.rules.tracks.flatMap((track) =>
      roster.cases
        .filter(({ settings }) => settings.track === track.id)
        .map((version) =>
          session.prepare(version, track).catch((error: unknown) => {
            throw error instanceof OrganizerFault
              ? new InputError(`The case ${version.id} cannot be pinned.`, error.message)
              : error;
          }),
        ),
    );
    await settleAll(prepare);
    await prepareRuntimes(session, roster).catch((error: unknown) => {
      throw error instanceof OrganizerFault
        ? new InputError("An agent's image cannot be pinned.", error.message)
        : error;
    });
    const sorted = [...images.values()].sort((a, b) => compareText(a.request, b.request));
    return { roster, runner: runner.kind, images: sorted, evaluator: THIS_EVALUATOR, asksAboutWeaknesses: true };
  });
}

async function holdingLock<Result>(competition: Competition, work: () => Promise<Result>): Promise<Result> {
  const release = takeJudgeLock(competition.store.folder);
  try {
    await competition.refresh();
    return await work();
  } finally {
    release();
  }
}

/** Pins the entries, cases, images, rules and evaluator. From then on the pins are judged, and not the folder. */
export function freeze(competition: Competition, request: FreezeRequest): Promise<{ hash: Hash; pins: Pins }> {
  return holdingLock(competition, async () => {
    const { current, folder, frozen } = await competition.reading();
    if (frozen !== null) throw new InputError('The competition is already frozen.', 'Correct it with `amend`.');
    const [damage] = damageOf(folder.versions);
    if (damage !== undefined)
      throw new InputError(`The final version of ${damage.team} is in doubt.`, describeProblem(damage.problem));
    const pins = await pin(competition, current, request);
    const hash = competition.store.pins.keep(pins);
    competition.decide([{ kind: 'freeze', pins: hash }], { who: request.who, why: 'The final begins.' });
    return { hash, pins };
  });
}

function amendedRoster(pinned: Roster, current: Roster, request: AmendRequest): Roster {
  const isTaken = ({ id }: { id: string }): boolean => request.cases?.includes(id) ?? true;
  const cases = [...pinned.cases.filter((each) => !isTaken(each)), ...current.cases.filter(isTaken)];
  const rules = request.rules ? current.rules : pinned.rules;
  const stray = cases.find(({ settings }) => !rules.tracks.some(({ id }) => id === settings.track));
  if (stray !== undefined)
    throw new InputError(`The case ${stray.id} is in a track that the frozen rules lack.`, 'Amend with --rules.');
  return {
    rules,
    cases: cases.sort((a, b) => compareNatural(a.id, b.id)),
    brokenCases: current.brokenCases.filter(isTaken),
    entries: pinned.entries,
    usage: pinned.usage,
  };
}

function imageDrift(before: Pins, after: Pins): Drift[] {
  const idsOf = ({ images }: Pins): Map<string, string> => new Map(images.map(({ name, id }) => [name, id]));
  return compareById('image', idsOf(before), idsOf(after)).filter(({ change }) => change === 'changed');
}

/** Pins corrected cases and images, in the open. Entries never change. The next run judges whoever it affects. */
export function amend(
  competition: Competition,
  request: AmendRequest,
): Promise<{ runner: RunnerKind; changes: Drift[] }> {
  return holdingLock(competition, async () => {
    const { current, frozen } = await competition.reading();
    if (frozen === null)
      throw new InputError('The competition is not frozen.', 'Edit the folder and `run`, or `freeze` it first.');
    const roster = amendedRoster(frozen.pins.roster, current, request);
    const pins = await pin(competition, roster, { ...request, runner: request.runner ?? frozen.pins.runner });
    const changes = [...findDrift(frozen.pins, roster), ...imageDrift(frozen.pins, pins)];
    if (changes.length === 0 && pins.runner === frozen.pins.runner) {
      throw new InputError(
        'No case or image differs from what is pinned.',
        'Correct one first. Entries cannot be amended, and rules need --rules.',
      );
    }
    const hidden = [...frozen.pins.roster.cases, ...current.cases].flatMap(({ id, settings }) =>
      settings.set === 'hidden' ? id : [],
    );
    const { set, tracks } = rankSnapshot(await competition.snapshot());
    const ranksBefore = tracks.flatMap(({ id, rows }) =>
      rows.flatMap(({ team, rank, score }) => (score === null ? [] : { set, track: id, team, rank })),
    );
    const hash = competition.store.pins.keep(pins);
    const decision = {
      kind: 'amend',
      pins: hash,
      changes: wordAmendment(request.reason.trim(), changes, hidden),
      ranksBefore,
    } as const;
    competition.decide([decision], { who: request.who, why: request.reason });
    return { runner: pins.runner, changes };
  });
}
