import pLimit from 'p-limit';
import type { Place } from '../../../src-main/api/index.ts';
import type routes from '../../../src-main/api/routes/places.ts';
import { accepted, call, client, type ApiResponse } from './client.ts';

const api = client<typeof routes>('places');
const PARALLEL_UPLOADS = 4;

export interface PickedFile {
  /** From the dropped folder's own name down, with forward slashes. */
  path: string;
  file: File;
}

async function readEntry(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.replace(/^\//, ''), file }];
  }
  if (entry.name === '.git') return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A reader hands over at most a hundred entries a call.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return (await Promise.all(children.map(readEntry))).flat();
    children.push(...batch);
  }
}

/**
 * Must be called within the drop event, after which the browser empties `transfer`. Not file-selector, which needs a
 * permission that the window denies to read a single file, leaves out any Thumbs.db and walks all of `.git`.
 */
export async function droppedFiles(transfer: DataTransfer): Promise<PickedFile[]> {
  const reads = [...transfer.items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry) return readEntry(entry);
    return file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(reads)).flat();
}

/** Copies files to the main process, where `session.places.path(id)` finds them. */
export async function upload(files: PickedFile[]): Promise<Place> {
  const { id } = await call(api.uploads.$post());
  const limit = pLimit(PARALLEL_UPLOADS);
  const send = ({ path, file }: PickedFile): Promise<unknown> =>
    call(
      api.uploads[':id'].$put(
        { param: { id }, query: { path, modifiedMs: String(file.lastModified) } },
        { init: { body: file } },
      ),
    );
  await Promise.all(files.map((file) => limit(send, file)));
  return call(api.uploads[':id'].finish.$post({ param: { id } }));
}

/** The native folder dialog, which only the desktop app has. Null when it is dismissed. */
export async function chooseFolder(title: string): Promise<Place | null> {
  return (await call(api.choose.$post({ json: { title } }))).place;
}

/** Saves what a route answered with `attachment`. For a file too large for memory, use a plain `<a download>`. */
export async function download(request: Promise<ApiResponse & Pick<Response, 'headers' | 'blob'>>): Promise<File> {
  const reply = await accepted(request);
  const name = /filename\*=UTF-8''(.+)$/.exec(reply.headers.get('content-disposition') ?? '')?.[1];
  const file = new File([await reply.blob()], decodeURIComponent(name ?? 'download'), {
    type: 'application/octet-stream',
  });
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  URL.revokeObjectURL(link.href);
  return file;
}
