import { isAbsolute, join } from 'node:path';
import { z } from 'zod';
import { settingsFolder, userSettings } from '../../../lib/index.ts';

/** Mirrors come before the services that keep every version, which are slower. */
const PUBLIC_ARCHIVES = [
  'http://archive.ubuntu.com/ubuntu',
  'http://ports.ubuntu.com/ubuntu-ports',
  'http://old-releases.ubuntu.com/ubuntu',
  'http://deb.debian.org/debian',
  'http://archive.debian.org/debian',
  'https://launchpad.net/ubuntu/+archive/primary/+files/{filename}',
  'https://snapshot.debian.org/mr',
];

export function isAddress(archive: string): boolean {
  return /^https?:\/\//i.test(archive);
}

function isArchive(archive: string): boolean {
  const [address = ''] = archive.split(/\s/);
  return isAddress(archive) ? URL.canParse(address) && new URL(address).username === '' : isAbsolute(archive);
}

const archive = z
  .string()
  .trim()
  .refine(isArchive, 'Give an http or https address with no login, or the whole path of a folder');

const schema = z.strictObject({
  archives: z.array(archive).default(PUBLIC_ARCHIVES),
  cache_folder: z.string().refine(isAbsolute, 'Give the whole path').optional(),
});

export interface ArchiveSettings {
  /** In the order in which they are asked. */
  archives: string[];
  cacheFolder: string;
  /** Where the user changes these. */
  file: string;
}

export function readArchiveSettings(): ArchiveSettings {
  const saved = userSettings('archives', schema);
  const { archives, cache_folder = join(settingsFolder(), 'package-cache') } = saved.read();
  return { archives, cacheFolder: cache_folder, file: saved.path() };
}
