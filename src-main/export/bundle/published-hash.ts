import { InputError } from '../../lib/index.ts';

const SHA256 = /(?<![0-9a-z])[0-9a-f]{64}(?![0-9a-z])/g;

/** Finds the hash in what was pasted, such as a line of `sha256sum` or `sha256:HASH`, in either letter case. */
export function readPublishedHash(pasted: string): string {
  const [hash, rival] = new Set(pasted.toLowerCase().match(SHA256));
  if (hash !== undefined && rival === undefined) return hash;
  const cause =
    hash === undefined ? 'This holds no SHA-256, which has 64 hexadecimal digits.' : 'This holds several hashes.';
  throw new InputError(cause, "Give the bundle's hash, or its line from sha256sum.", { field: 'hash' });
}
