import type { Header } from 'tar-stream';

/** tar-stream gives null for a size that it cannot read, and then waits for ever for the content. */
export function checkTarSize({ size }: Header): void {
  if (!Number.isSafeInteger(size)) throw new Error('its archive is damaged');
}
