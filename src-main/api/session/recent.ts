import { z } from 'zod';
import { userSettings } from '../../lib/index.ts';

const MOST_KEPT = 10;

const recentSchema = z.object({ folder: z.string(), name: z.string(), openedAt: z.string() });
type Recent = z.infer<typeof recentSchema>;

const settings = userSettings('recent', z.object({ competitions: z.array(recentSchema).default([]) }));

// The list is a convenience: a damaged file or a read-only home must not keep a competition from opening.

export function recentCompetitions(): Recent[] {
  try {
    return settings.read().competitions;
  } catch {
    return [];
  }
}

function save(competitions: Recent[]): void {
  try {
    settings.write({ competitions: competitions.slice(0, MOST_KEPT) });
  } catch {
    // A read-only home must not keep a competition from opening.
  }
}

function without(folder: string): Recent[] {
  return recentCompetitions().filter((recent) => recent.folder !== folder);
}

export function rememberCompetition(folder: string, name: string): void {
  save([{ folder, name, openedAt: new Date().toISOString() }, ...without(folder)]);
}

export function forgetCompetition(folder: string): void {
  save(without(folder));
}
