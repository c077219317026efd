import { z } from 'zod';
import { findChild, readJsonFile } from '../../folder/index.ts';
import { hashValue } from '../../lib/index.ts';
import { RUNNER_KINDS, type Roster } from '../../model/index.ts';
import type { Runner } from '../../sandbox/index.ts';
import { THIS_EVALUATOR } from './drift.ts';
import { hashImageRequest, withImages } from './pinned-runner.ts';

export const KIT_FILE = 'kit.json';

const kitSchema = z.object({
  evaluator: z.object({ version: z.string(), protocol: z.string() }).optional(),
  rules: z.string().optional(),
  cases: z.array(z.object({ id: z.string(), version: z.string() })).default([]),
  /** The cases that have private tests. */
  withheld: z.array(z.string()).default([]),
  runner: z.enum(RUNNER_KINDS).optional(),
  images: z.array(z.object({ request: z.string(), name: z.string(), id: z.string() })).default([]),
});

/** What a kit pins, so that a competitor learns when a dry run could differ from the organizer's verdict. */
export type Kit = z.infer<typeof kitSchema>;

export function pinRoster({ rules, cases }: Roster): Pick<Kit, 'evaluator' | 'rules' | 'cases'> {
  return {
    evaluator: THIS_EVALUATOR,
    rules: hashValue(rules),
    cases: cases.map(({ id, hash }) => ({ id, version: hash })),
  };
}

/** Null for a folder that is no kit. */
export function readKit(folder: string): Kit | null {
  const file = findChild(folder, KIT_FILE);
  return file?.kind === 'file' ? readJsonFile(file.path, kitSchema) : null;
}

export function kitMismatches({ evaluator, rules, cases }: Kit, roster: Roster): string[] {
  // Another version may hash equal files otherwise, so nothing more can be said.
  if (evaluator !== undefined && hashValue(evaluator) !== hashValue(THIS_EVALUATOR)) {
    const versions =
      evaluator.version === THIS_EVALUATOR.version
        ? `The kit pins another build of Patchcourt ${evaluator.version}, which judges under another protocol.`
        : `The kit pins the evaluator of Patchcourt ${evaluator.version}, and this one (${THIS_EVALUATOR.version}) differs.`;
    return [`${versions} Install the organizer's version to get the organizer's verdicts.`];
  }
  const now = pinRoster(roster);
  const pinned = new Map(cases.map(({ id, version }) => [id, version]));
  return [
    ...(rules === undefined || rules === now.rules ? [] : ['The rules or limits differ from those that the kit pins.']),
    ...now.cases
      .filter(({ id, version }) => (pinned.get(id) ?? version) !== version)
      .map(({ id }) => `The case ${id} differs from the one that the kit pins.`),
  ];
}

/** Wraps the runner, so that it reports each image that differs from the organizer's. */
export function comparingImages(runner: Runner, kit: Kit, warn: (warning: string) => void): Runner {
  if (kit.runner !== undefined && kit.runner !== runner.kind) {
    warn(`The kit pins images for the ${kit.runner} runner, and this is the ${runner.kind} runner.`);
    return runner;
  }
  return withImages(runner, async (request) => {
    const image = await runner.prepareImage(request);
    const pin = kit.images.find((each) => each.request === hashImageRequest(request));
    if (pin !== undefined && pin.id !== image.id && pin.id !== image.engineId) {
      warn(
        `The image ${image.name} differs from the kit's (${pin.id}). Ask the organizer for it, and \`docker load\` it.`,
      );
    }
    return image;
  });
}
