import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, type Chunks } from '../../../lib/index.ts';

const PAUSES_MS = [500, 2000];
const SILENCE_MS = 60_000;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** A store such as S3 answers 403 for a file that it lacks. */
const NOT_THERE = [403, 404, 410];

/** An archive did not say whether it has a file. */
export class ArchiveTrouble extends Error {}

async function downloadOnce<Value>(
  url: string,
  signal: AbortSignal,
  read: (body: Chunks) => Promise<Value>,
): Promise<Value | null> {
  // Loaded late, since most commands download nothing.
  const undici = await import('undici');
  const timeouts = { headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS };
  const isLocal = LOOPBACK.test(new URL(url).hostname);
  const dispatcher = isLocal ? new undici.Agent(timeouts) : new undici.EnvHttpProxyAgent(timeouts);
  const trouble = (error: unknown): ArchiveTrouble =>
    new ArchiveTrouble(messageOf(error instanceof Error ? (error.cause ?? error) : error));
  try {
    // On Node 20, fetch throws on a signal whose limit of listeners was lifted, as a session's is.
    const answer = await undici
      .fetch(url, { dispatcher, signal: AbortSignal.any([signal]) })
      .catch((error: unknown) => {
        throw trouble(error);
      });
    if (NOT_THERE.includes(answer.status)) return null;
    if (!answer.ok) throw new ArchiveTrouble(`status ${answer.status}`);
    // Only a failure of the connection is the archive's. A failure in `read`, such as a full disk, is not.
    const body = async function* (): AsyncGenerator<Uint8Array> {
      try {
        yield* (answer.body ?? []) as Chunks;
      } catch (error) {
        throw trouble(error);
      }
    };
    return await read(body());
  } finally {
    await dispatcher.destroy();
  }
}

/** Gives a file's content to `read`, and tries again after trouble. Null if the server has no such file. */
export async function download<Value>(
  url: string,
  signal: AbortSignal,
  read: (body: Chunks) => Promise<Value>,
): Promise<Value | null> {
  for (let tried = 0; ; tried++) {
    try {
      return await downloadOnce(url, signal, read);
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof ArchiveTrouble) || tried === PAUSES_MS.length) throw error;
    }
    await sleep(PAUSES_MS[tried]);
  }
}

const MOST_TEXT_BYTES = 16 << 20;

export function downloadText(url: string, signal: AbortSignal): Promise<string | null> {
  return download(url, signal, async (body) => {
    const pieces: Uint8Array[] = [];
    let bytes = 0;
    for await (const piece of body) {
      if ((bytes += piece.length) > MOST_TEXT_BYTES) throw new ArchiveTrouble('its answer is too long');
      pieces.push(piece);
    }
    return Buffer.concat(pieces).toString();
  });
}
