import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import {
  agentSettingsSchema,
  inspectAgent,
  PACKED_NAME,
  saveAgentSettings,
  scaffoldAgent,
  showAgentSettings,
  type AgentTemplate,
  type Exchange,
} from '../../agent/index.ts';
import { requireAttempt } from '../../competition/index.ts';
import { InputError } from '../../lib/index.ts';
import { readJson, type KeptFiles } from '../../model/index.ts';
import { exportKit } from '../../workflows/kit/index.ts';
import { wholeSchema } from '../look-up.ts';
import { attachment, competitionOf, router, valid } from '../routing.ts';

async function packed(path: string): Promise<Response> {
  const inspection = await inspectAgent(path);
  if (inspection.ok) return attachment(PACKED_NAME, inspection.zip);
  throw new InputError(inspection.problem.cause, inspection.problem.cure, inspection.problem);
}

function packedStarter(template: AgentTemplate): Promise<Response> {
  const scratch = mkdtempSync(join(tmpdir(), 'patchcourt-agent-'));
  const folder = join(scratch, `my-${template}`);
  scaffoldAgent(folder, template);
  return packed(folder).finally(() => rmSync(scratch, { recursive: true, force: true }));
}

export default router()
  .get('/settings', (c) => c.json(showAgentSettings()))
  .post('/settings', valid('json', agentSettingsSchema), (c) => {
    saveAgentSettings(c.req.valid('json'));
    return c.json({});
  })
  .get('/transcript', valid('query', z.object({ attempt: wholeSchema })), (c) => {
    const competition = competitionOf(c);
    const { transcript } = requireAttempt(competition, c.req.valid('query').attempt).facts;
    return c.json(transcript === null ? [] : (readJson(competition.blobs, transcript) as Exchange[]));
  })
  .get('/files', valid('query', z.object({ attempt: wholeSchema })), (c) => {
    const competition = competitionOf(c);
    const { keptFiles } = requireAttempt(competition, c.req.valid('query').attempt).facts;
    const none: KeptFiles = { files: [], hasMore: false };
    return c.json(keptFiles === undefined ? none : (readJson(competition.blobs, keptFiles) as KeptFiles));
  })
  .post('/starter', () => packedStarter('agent'))
  .post('/starter-tool', () => packedStarter('tool'))
  .post('/pack', valid('json', z.object({ place: z.string() })), (c) =>
    packed(c.var.session.places.path(c.req.valid('json').place)),
  )
  .post('/kit', valid('json', z.object({ place: z.string() })), async (c) => {
    const parent = c.var.session.places.path(c.req.valid('json').place);
    return c.json(await exportKit(competitionOf(c), readdirSync(parent).length === 0 ? parent : join(parent, 'kit')));
  });
