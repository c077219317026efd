import { hash } from 'node:crypto';

/** A SHA-256 in lower-case hexadecimal. */
export type Hash = string;

export function hashBytes(bytes: Uint8Array | string): Hash {
  return hash('sha256', bytes);
}

/** JSON with sorted keys, so that equal values give equal bytes on every machine. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    item !== null && typeof item === 'object' && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}

export function hashValue(value: unknown): Hash {
  return hashBytes(canonicalJson(value));
}
