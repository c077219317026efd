import { pipeline } from 'node:stream/promises';
import { codeOf } from '../../lib/index.ts';
import type { Blobs } from '../../model/index.ts';
import { readPart, type LogPart } from '../../workflows/evidence/index.ts';
import { printable, warn } from '../print/output.ts';

/** A carriage return, or the start of a colour code, that the next chunk may complete. */
// eslint-disable-next-line no-control-regex -- colour codes begin with the escape character
const UNFINISHED = /(\r|\x1b(\[[\d;?]{0,40})?)$/;

// eslint-disable-next-line no-control-regex -- as above
const COLOUR_CODE = /\x1b\[[\d;?]{0,40}[a-z]/gi;

function plain(text: string): string {
  return printable(text.replace(COLOUR_CODE, '').replace(/\r\n?/g, '\n'));
}

/** Teams' code wrote the log, so its control characters must not reach the terminal. Ends with a line break. */
async function* asText(chunks: AsyncIterable<Buffer> | Buffer[]): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let [held, last] = ['', '\n'];
  for await (const chunk of chunks) {
    const text = held + decoder.decode(chunk, { stream: true });
    held = UNFINISHED.exec(text.slice(-50))?.[0] ?? '';
    const ready = plain(text.slice(0, text.length - held.length));
    last = ready.at(-1) ?? last;
    yield ready;
  }
  const rest = plain(held + decoder.decode());
  yield (rest.at(-1) ?? last) === '\n' ? rest : `${rest}\n`;
}

async function* textOf(blobs: Blobs, parts: LogPart[], isRaw: boolean): AsyncGenerator<string | Buffer> {
  for (const part of parts) {
    if (parts.length > 1 || part.blob === null) yield `==> ${printable(part.title)} <==\n`;
    yield* isRaw ? readPart(blobs, part) : asText(readPart(blobs, part));
  }
}

/** Holds one chunk at a time, and stops reading when the reader has had enough, as `head` does. */
export async function printLog(blobs: Blobs, parts: LogPart[], isRaw: boolean): Promise<void> {
  async function* notingEmptiness(): AsyncGenerator<string | Buffer> {
    let isEmpty = true;
    for await (const chunk of textOf(blobs, parts, isRaw)) {
      isEmpty &&= chunk.length === 0;
      yield chunk;
    }
    if (isEmpty) warn('The log is empty: nothing was printed. `--list` names the other logs.');
  }
  try {
    await pipeline(notingEmptiness(), process.stdout, { end: false });
  } catch (error) {
    if (codeOf(error) !== 'EPIPE') throw error;
  }
}
