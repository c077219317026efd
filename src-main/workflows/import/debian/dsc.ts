import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { readText } from '../../../folder/index.ts';
import { InputError } from '../../../lib/index.ts';
import { MIB } from '../../../model/index.ts';
import { requireInside } from '../source-files.ts';
import { parseControl } from './control.ts';

export interface Dsc {
  file: string;
  name: string;
  version: string;
  format: string;
  /** The paths of its tarballs and diff, all verified. */
  parts: string[];
}

export interface Checksum {
  algorithm: 'sha256' | 'md5';
  digest: string;
  bytes?: number;
}

export async function verifyFile(
  file: string,
  { algorithm, digest, bytes }: Checksum,
  listedIn: string,
): Promise<void> {
  const cure = 'Fetch it again; in a git clone it may be only a pointer of Git LFS.';
  const { size } = statSync(file);
  if (bytes !== undefined && size !== bytes) {
    throw new InputError(`It fails the checksum in ${listedIn}: it has ${size} bytes, not ${bytes}.`, cure, { file });
  }
  const hash = createHash(algorithm);
  for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) hash.update(chunk);
  if (hash.digest('hex') !== digest.toLowerCase())
    throw new InputError(`It fails the checksum in ${listedIn}.`, cure, { file });
}

/** Reads a .dsc and verifies the files that it lists, which lie beside it. */
export async function readDsc(file: string): Promise<Dsc> {
  const [fields] = parseControl(readText(file, 4 * MIB));
  const [name, version] = [fields?.get('source'), fields?.get('version')];
  const sha256 = fields?.get('checksums-sha256');
  const listing = sha256 ?? fields?.get('files');
  if (name === undefined || version === undefined || listing === undefined) {
    throw new InputError('This lacks the Source, Version or Files of a .dsc.', 'Name the .dsc of a source package.', {
      file,
    });
  }
  const parts: string[] = [];
  for (const line of listing.split('\n')) {
    const [digest = '', bytes, part = ''] = line.trim().split(/\s+/);
    if (part.endsWith('.asc')) continue;
    const path = requireInside(dirname(file), part);
    await verifyFile(
      path,
      { algorithm: sha256 === undefined ? 'md5' : 'sha256', digest, bytes: Number(bytes) },
      'the .dsc',
    );
    parts.push(path);
  }
  return { file, name, version, format: fields?.get('format') ?? '1.0', parts };
}
