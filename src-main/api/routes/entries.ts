import { statSync } from 'node:fs';
import { z } from 'zod';
import { isFrozen, NO_TALLY, type Tally } from '../../competition/index.ts';
import { listKeptAside } from '../../folder/index.ts';
import { InputError } from '../../lib/index.ts';
import { loadTree, type Blobs, type EntryVersion, type Submission, type TreeEntry } from '../../model/index.ts';
import { addEntry, editDetails, readDetails, removeEntry, restoreEntry } from '../../workflows/entries/index.ts';
import { competitionOf, summaryCacheOf, router, valid } from '../routing.ts';

export interface EntryRow extends Tally, Pick<EntryVersion, 'team' | 'tracks'> {
  name: string;
  kind: Submission['kind'];
  patches: number;
}

function countPatches(submission: Submission): number {
  return submission.kind === 'patches' ? submission.cases.reduce((sum, { patches }) => sum + patches.length, 0) : 0;
}

function listFiles(blobs: Blobs, submission: Submission): TreeEntry[] {
  if (submission.kind !== 'patches') return submission.kind === 'agent' ? [...loadTree(blobs, submission.files)] : [];
  return submission.cases.flatMap((offered) =>
    offered.patches.map(({ name, blob }): TreeEntry => {
      const bytes = statSync(blobs.path(blob)).size;
      return { kind: 'file', path: `${offered.case}/${name}`, executable: false, blob, bytes, timeRank: 0 };
    }),
  );
}

const teamSchema = z.object({ team: z.string() });
const texts = z.array(z.string().trim().min(1));
const changesSchema = z.strictObject({
  name: z.string().trim().optional(),
  members: texts.optional(),
  tracks: texts.optional(),
  disclosures: z.record(z.string().trim().min(1), z.string().trim()).optional(),
});
const editSchema = teamSchema.extend({ edit: z.union([changesSchema, z.string()]) });
const addSchema = z.object({
  team: z.string(),
  place: z.string(),
  case: z.string().optional(),
  replace: z.union([z.boolean(), z.literal('cases')]),
});

export default router()
  .get('/list', async (c) => {
    const competition = competitionOf(c);
    const tallies = (await summaryCacheOf(c).exactSummary()).tallies.team;
    const rows = (await competition.roster()).entries.map(({ team, tracks, settings, submission }): EntryRow => {
      const { kind } = submission;
      return {
        team,
        tracks,
        name: settings.name ?? '',
        kind,
        patches: countPatches(submission),
        ...(tallies.get(team) ?? NO_TALLY),
      };
    });
    return c.json(rows);
  })
  .get('/view', valid('query', teamSchema), async (c) => {
    const competition = competitionOf(c);
    const { team } = c.req.valid('query');
    const entry = (await competition.roster()).entries.find((each) => each.team === team);
    if (entry === undefined) throw new InputError(`There is no team "${team}".`, 'Choose one from the list.');
    return c.json({
      entry,
      files: listFiles(competition.blobs, entry.submission),
      frozen: isFrozen(competition.store),
    });
  })
  .get('/details', valid('query', teamSchema), async (c) =>
    c.json(await readDetails(competitionOf(c), c.req.valid('query').team)),
  )
  .post('/details', valid('json', editSchema), async (c) => {
    const { team, edit } = c.req.valid('json');
    await editDetails(competitionOf(c), team, edit);
    await competitionOf(c).refresh();
    return c.json({});
  })
  .get('/removed', (c) => c.json(listKeptAside(competitionOf(c).folder, 'entry')))
  .post('/remove', valid('json', teamSchema), async (c) => {
    const kept = await removeEntry(competitionOf(c), c.req.valid('json').team);
    await competitionOf(c).refresh();
    return c.json(kept);
  })
  .post('/restore', valid('json', z.object({ id: z.string() })), async (c) => {
    const kept = await restoreEntry(competitionOf(c), c.req.valid('json').id);
    await competitionOf(c).refresh();
    return c.json(kept);
  })
  .post('/add', valid('json', addSchema), async (c) => {
    const competition = competitionOf(c);
    const { place, ...entry } = c.req.valid('json');
    const dropped = c.var.session.places.path(place);
    const added = await addEntry(competition, { ...entry, dropped });
    if (added.status === 'added') await competition.refresh();
    return c.json(added);
  });
