import { statSync } from 'node:fs';
import { z } from 'zod';
import { addEntry } from '../../authoring/add-entry.ts';
import { NO_TALLY, type Tally } from '../../court/summary/tallies.ts';
import type { Blobs } from '../../model/blobs.ts';
import { InputError } from '../../model/errors.ts';
import type { EntryVersion, Submission } from '../../model/roster.ts';
import { loadTree, type TreeEntry } from '../../model/tree.ts';
import { courtOf, deskOf, router, valid } from '../routing.ts';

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

export default router()
  .get('/list', async (c) => {
    const court = courtOf(c);
    const tallies = (await deskOf(c).tallies()).team;
    const rows = (await court.roster()).entries.map(({ team, tracks, settings, submission }): EntryRow => {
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
  .get('/view', valid('query', z.object({ team: z.string() })), async (c) => {
    const court = courtOf(c);
    const { team } = c.req.valid('query');
    const entry = (await court.roster()).entries.find((each) => each.team === team);
    if (entry === undefined) throw new InputError(`There is no team "${team}".`, 'Choose one from the list.');
    return c.json({ entry, files: listFiles(court.blobs, entry.submission) });
  })
  .post('/add', valid('json', z.object({ team: z.string(), place: z.string(), replace: z.boolean() })), async (c) => {
    const court = courtOf(c);
    const { place, ...entry } = c.req.valid('json');
    const dropped = c.var.session.places.path(place);
    const added = await addEntry(court, { ...entry, dropped });
    if (added.status === 'added') await court.refresh();
    return c.json(added);
  });
