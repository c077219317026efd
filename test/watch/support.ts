import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The text of each plain file in a shared folder, by name. */
export function filesIn(folder: string, shared: string): Record<string, string> {
  const path = join(folder, shared);
  const children = existsSync(path) ? readdirSync(path, { withFileTypes: true }) : [];
  return Object.fromEntries(
    children
      .filter((child) => child.isFile() && !child.name.startsWith('.'))
      .map(({ name }) => [name, readFileSync(join(path, name), 'utf8')]),
  );
}
