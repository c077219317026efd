import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import { OrganizerFault } from '../../../lib/index.ts';
import type { ImageRequest } from '../../sandbox.ts';
import { engineDown, refusalOf, statusOf, type Engine } from '../connection/engine.ts';
import { describeTrace } from './build/buildkit-protocol.ts';

const LAST_LINES = 6;
const messageSchema = z.object({
  stream: z.string().optional(),
  status: z.string().optional(),
  id: z.string().optional(),
  progressDetail: z.object({ current: z.number().optional() }).nullish(),
  aux: z.unknown().optional(),
  error: z.string().optional(),
  errorDetail: z.object({ message: z.string().optional() }).optional(),
});

/** Follows a pull, a build or a load. Its failure comes inside a successful response. `action` completes "Could not ...". */
export async function followProgress(
  engine: Engine,
  action: string,
  response: Promise<NodeJS.ReadableStream>,
  { onProgress, signal }: Pick<ImageRequest, 'onProgress' | 'signal'>,
): Promise<void> {
  const last: string[] = [];
  const failed = (cause: string): OrganizerFault =>
    new OrganizerFault('image-unavailable', [`Could not ${action}: ${cause}`, ...last].join('\n'));
  try {
    for await (const json of createInterface({ input: await response, crlfDelay: Infinity })) {
      if (json.trim() === '') continue;
      const { stream, status, id, progressDetail, aux, error, errorDetail } = messageSchema.parse(JSON.parse(json));
      if (error !== undefined || errorDetail !== undefined) throw failed(errorDetail?.message ?? error ?? '');
      if (status !== undefined && progressDetail?.current === undefined) onProgress(id ? `${id}: ${status}` : status);
      const text = id === 'moby.buildkit.trace' && typeof aux === 'string' ? await describeTrace(aux) : stream;
      for (const line of stripVTControlCharacters(text ?? '').split(/[\r\n]+/)) {
        if (line.trim() === '') continue;
        onProgress(line);
        if (last.push(line) > LAST_LINES) last.shift();
      }
    }
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof OrganizerFault) throw error;
    throw statusOf(error) === null ? engineDown(engine, error) : failed(refusalOf(error));
  }
  signal.throwIfAborted();
}
