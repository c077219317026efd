import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';

/** A file that starts with `#!` is executable; `modes` gives others, such as a link's 0o120777. */
export function zipOf(files: Record<string, string | Buffer>, modes: Record<string, number> = {}) {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(files)) {
    const mode = modes[path] ?? (String(content).startsWith('#!') ? 0o100755 : 0o100644);
    zip.addBuffer(Buffer.from(content), path, { mode, mtime: new Date(2020, 0, 1) });
  }
  zip.end();
  return buffer(zip.outputStream);
}
