import type { StoredText } from '../../src-main/api/index.ts';
import type routes from '../../src-main/api/routes/files.ts';
import { call, client } from '../app/api/client.ts';
import { useResource, type Resource } from '../app/api/resource.ts';

const api = client<typeof routes>('files');

export function useStoredText(blob: string | null): Resource<StoredText> {
  return useResource(api[':blob'], blob === null ? null : { param: { blob } }, {
    live: false,
  });
}

export function fetchStoredText(blob: string): Promise<StoredText> {
  return call(api[':blob'].$get({ param: { blob } }));
}

/** The last line needs no newline, and a final newline begins no line. */
export function splitLines(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}
