import { readRoster } from '../../src-main/folder/read-roster.ts';
import { readJson } from '../../src-main/model/content/blobs.ts';
import type { TestSet } from '../../src-main/model/content/roster.ts';
import { scratchBlobs, scratchFolder } from '../support/files/scratch.ts';

export const SMALL = {
  'competition.yaml':
    'name: Cup\ntracks:\n  - id: build\n    scoring: build-success-rate\n  - id: repair\n    scoring: patch-quality\n',
  'cases/sum/case.yaml': 'track: repair\nrun: sh sum.sh\n',
  'cases/sum/source/sum.sh': 'echo 3\n',
  'cases/sum/tests/public/1.in': '1 2\né\n',
  'cases/sum/tests/public/1.out': '3\n',
  'cases/tool/case.yaml': 'track: build\nbuild: make\n',
  'cases/tool/source/Makefile': 'all:\n',
};

export async function readSmall(files: Record<string, string | Uint8Array> = {}, change?: (folder: string) => void) {
  const folder = scratchFolder({ ...SMALL, ...files });
  change?.(folder);
  const blobs = scratchBlobs();
  const read = () => readRoster(folder, blobs);
  const testSet = (hash: string | null) => readJson(blobs, hash!) as TestSet;
  return { folder, blobs, read, testSet, ...(await read()) };
}

export const SAVED_FORMS = {
  'a byte-order mark': (text: string) => Buffer.from(`\ufeff${text}`),
  CRLF: (text: string) => Buffer.from(text.replaceAll('\n', '\r\n')),
  'UTF-16 LE and CRLF': (text: string) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'UTF-16 BE': (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};
