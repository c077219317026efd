import { distance } from 'fastest-levenshtein';
import { listSome } from './list.ts';

const MOST_LISTED = 12;

/** The candidate that a mistyped word most likely meant. */
export function nearest(word: string, candidates: readonly string[]): string | null {
  const typed = word.toLowerCase();
  const [best] = candidates
    .map((candidate) => ({ candidate, edits: distance(typed, candidate.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits);
  if (best !== undefined && best.edits <= Math.min(Math.max(2, typed.length / 3), typed.length - 1)) {
    return best.candidate;
  }
  return typed.length < 3 ? null : (candidates.find((candidate) => candidate.toLowerCase().startsWith(typed)) ?? null);
}

/** The cure for a word that is none of the candidates. */
export function suggest(word: string, candidates: readonly string[]): string {
  const near = nearest(word, candidates);
  if (near !== null) return `Did you mean "${near}"?`;
  if (candidates.length === 0) return 'Remove it.';
  return `Use one of: ${listSome(candidates, MOST_LISTED)}.`;
}
