import { createReadStream, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { decodeText } from '../../lib/index.ts';
import { MIB } from '../../model/index.ts';
import { hashSchema, pathOfBlob } from '../look-up.ts';
import { competitionOf, router, valid } from '../routing.ts';

const MOST_SHOWN_BYTES = 4 * MIB;

export interface StoredText {
  text: string;
  bytes: number;
  shownBytes: number;
  binary: boolean;
}

export default router().get('/:blob', valid('param', z.object({ blob: hashSchema })), async (c) => {
  const path = pathOfBlob(competitionOf(c), c.req.valid('param').blob);
  const head = await buffer(createReadStream(path, { end: MOST_SHOWN_BYTES - 1 }));
  const text = decodeText(head);
  const binary = text.slice(0, 8000).includes('\0');
  const stored: StoredText = { text, bytes: statSync(path).size, shownBytes: head.length, binary };
  return c.json(stored);
});
