import { z } from 'zod';
import { PATCH_LIMITS } from '../../formats/patch/index.ts';
import { MAX_PATCHES_PER_CASE, MIB } from '../../model/index.ts';
import type { ExecResult, ExecSpec, Sandbox } from '../../sandbox/index.ts';
import { PLACES } from '../input/workspace.ts';
import launch from './launch.py?raw';
import survey from './survey.py?raw';

/** How much survey.py reads of what an agent has written. */
const SURVEY_LIMITS = {
  pathBytes: PATCH_LIMITS.pathBytes,
  changedFiles: PATCH_LIMITS.sections,
  changedBytes: 64 * MIB,
  patches: MAX_PATCHES_PER_CASE,
  patchBytes: PATCH_LIMITS.bytes,
  resultBytes: MIB,
};

/** Bytes in a message. */
export const bytesSchema = z.string().transform((text) => Buffer.from(text, 'base64'));

export interface CompanionScript<Message> extends Pick<ExecSpec, 'args' | 'stdin' | 'timeoutSeconds'> {
  /** The text of a program, which may import `survey`. */
  python: string;
  schema: z.ZodType<Message>;
  onMessage: (message: Message) => void;
}

/** Runs one of our Python programs in the companion. Each line that it prints is a message in JSON. */
export async function runInCompanion<Message>(
  sandbox: Sandbox,
  { python, schema, onMessage, args = [], ...spec }: CompanionScript<Message>,
): Promise<ExecResult & { complaint: string }> {
  let unfinished = '';
  let complaint = '';
  const places = [PLACES.worktree, PLACES.tools, PLACES.mailbox];
  const result = await sandbox.exec({
    ...spec,
    inCompanion: true,
    script: 'exec python3 -I -S -X utf8 -c "$@"',
    args: [
      launch,
      survey,
      python,
      ...places.map((place) => sandbox.path(place)),
      JSON.stringify(SURVEY_LIMITS),
      ...args,
    ],
    onStdout: (chunk) => {
      const [first = '', ...others] = chunk.toString('latin1').split('\n');
      const lines = [unfinished + first, ...others];
      unfinished = lines.pop() ?? '';
      for (const line of lines) onMessage(schema.parse(JSON.parse(line)));
    },
    onStderr: (chunk) => void (complaint = (complaint + chunk.toString()).slice(-500)),
    outputLimitBytes: Number.MAX_SAFE_INTEGER,
  });
  return { ...result, complaint: complaint.trim() };
}
