import { getMimeType } from 'hono/utils/mime';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { assetPath } from '../../lib/index.ts';

// Nothing but what the build writes, so no request can name a path of its own.
const BUILT_FILE = /^\/(index\.html|assets\/\w[\w.-]*)$/;

export async function rendererFile(path: string): Promise<Response | null> {
  const name = BUILT_FILE.exec(path === '/' ? '/index.html' : path)?.[1];
  if (name === undefined) return null;
  const content = await readFile(join(assetPath('renderer'), name)).catch(() => null);
  if (content === null) return null;
  return new Response(new Uint8Array(content), {
    headers: { 'content-type': getMimeType(name) ?? 'application/octet-stream' },
  });
}
