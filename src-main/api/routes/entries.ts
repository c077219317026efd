import { z } from 'zod';
import { addEntry } from '../../authoring/add-entry.ts';
import { InputError } from '../../model/errors.ts';
import type { EntryVersion, Submission } from '../../model/roster.ts';
import { loadTree } from '../../model/tree.ts';
import { tallyBy, type Tally } from '../evidence/result-rows.ts';
import { courtOf, router, valid } from '../routing.ts';

export interface EntryRow extends Tally, Pick<EntryVersion, 'team' | 'tracks'> {
  name: string;
  kind: Submission['kind'];
  patches: number;
}

function countPatches(submission: Submission): number {
  return submission.kind === 'patches' ? submission.cases.reduce((sum, { patches }) => sum + patches.length, 0) : 0;
}

export default router()
  .get('/list', async (c) => {
    const court = courtOf(c);
    const tallyOf = tallyBy(await court.verdicts(), 'team');
    const rows = (await court.roster()).entries.map(({ team, tracks, settings, submission }): EntryRow => {
      const { kind } = submission;
      return { team, tracks, name: settings.name ?? '', kind, patches: countPatches(submission), ...tallyOf(team) };
    });
    return c.json(rows);
  })
  .get('/view', valid('query', z.object({ team: z.string() })), async (c) => {
    const court = courtOf(c);
    const { team } = c.req.valid('query');
    const entry = (await court.roster()).entries.find((each) => each.team === team);
    if (entry === undefined) throw new InputError(`There is no team "${team}".`, 'Choose one from the list.');
    const { submission } = entry;
    return c.json({ entry, agent: submission.kind === 'agent' ? [...loadTree(court.blobs, submission.files)] : [] });
  })
  .post('/add', valid('json', z.object({ team: z.string(), place: z.string(), replace: z.boolean() })), async (c) => {
    const court = courtOf(c);
    const { place, ...entry } = c.req.valid('json');
    const dropped = c.var.session.places.path(place);
    const added = await addEntry(court.folder, await court.roster(), court.blobs, { ...entry, dropped });
    if (added.status === 'added') await court.refresh();
    return c.json(added);
  });
