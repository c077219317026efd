// Containers that run as root to make an image, and hold no code of an entry.
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type Docker from 'dockerode';
import { readTar } from '../../../lib/index.ts';
import type { Labels } from '../../ownership.ts';
import { ask, nullIfMissing, type Engine } from '../connection/engine.ts';
import { readFrames } from '../frames.ts';
import { splitName } from './image-store.ts';

/** A file of a container, which need not run. A missing file is empty. */
export async function readFile(engine: Engine, container: Docker.Container, path: string): Promise<string> {
  const archive = await ask(engine, `read ${path}`, container.getArchive({ path }).then(buffer)).catch(nullIfMissing);
  let text = '';
  const reader = readTar((_, content) => void (text = content.toString()));
  if (archive !== null) await reader.write(archive);
  await reader.finish();
  return text;
}

/** Runs the container to its end. Returns what it printed if it failed, and otherwise null. */
export async function runToEnd(container: Docker.Container, onLine?: (line: string) => void): Promise<string[] | null> {
  const stream = await container.attach({ stream: true, stdout: true, stderr: true });
  await container.start();
  const output = async function* (): AsyncGenerator<Buffer> {
    for await (const { data } of readFrames(stream as AsyncIterable<Buffer>)) yield data;
  };
  const lines: string[] = [];
  for await (const line of createInterface({ input: Readable.from(output()) })) {
    onLine?.(line);
    if (lines.push(line.slice(0, 300)) > 10_000) lines.shift();
  }
  const { StatusCode } = (await container.wait()) as { StatusCode: number };
  return StatusCode === 0 ? null : lines;
}

/** Makes an image of the container, without its command and without its labels, which name this machine. */
export async function commitAs(container: Docker.Container, tag: string, labels: Labels): Promise<void> {
  const changes = ['CMD ["sh"]', ...Object.keys(labels).map((name) => `LABEL ${name}=""`)].join('\n');
  await container.commit({ ...splitName(tag), changes });
}
