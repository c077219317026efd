import { hashBytes, type Hash } from '../lib/index.ts';
import { isBroken, type BrokenCase, type CaseVersion, type EntryVersion } from '../model/index.ts';
import type { Part } from '../store/index.ts';
import type { CaseContext } from './cases/read-case.ts';
import { FOLLOWED_IN_CASE } from './cases/seal.ts';
import { tracksOfCases, type EntryContext } from './entries/read-entry.ts';
import { isUnreadable } from './problems.ts';
import { trackListOf } from './read-rules.ts';

// What the index must know of each reader. A reader that looks at anything outside its folder and its context would be
// given stale answers, so its context's type holds only what is hashed here.

/** No link in an entry is followed, except that a version's receipt may be one. */
export const FOLLOWED_IN_ENTRY = /^receipt\.json$/i;

export function casePart(folder: string, context: CaseContext): Part<CaseVersion | BrokenCase> {
  return {
    paths: [folder],
    follows: FOLLOWED_IN_CASE,
    context: { ...context, rules: trackListOf(context.rules) },
    isLasting: (read) => !isBroken(read),
    // A case's health is derived from these outside any run, where damage would not be mended.
    keyBlobs: (read) =>
      isBroken(read)
        ? []
        : [read.source.manifest, read.extras.manifest, read.tests.public, read.tests.private, read.reference].filter(
            (blob) => blob !== null,
          ),
  };
}

/** What the reading of every entry depends on. */
export function hashEntryContext(context: Omit<EntryContext, 'team'>): Hash {
  return hashBytes(JSON.stringify([context.root, trackListOf(context.rules), [...tracksOfCases(context)]]));
}

/** A file that could not be opened, as under a virus scanner's lock, must not cost a team its case for good. */
export function isLastingEntry({ submission, warnings }: EntryVersion): boolean {
  if (submission.kind === 'broken') return false;
  const problems = submission.kind === 'patches' ? submission.cases.flatMap(({ problem }) => problem ?? []) : [];
  return ![...problems, ...warnings].some(isUnreadable);
}

export function entryPart(folder: string, context: Hash): Part<EntryVersion> {
  return {
    paths: [folder],
    follows: FOLLOWED_IN_ENTRY,
    context,
    isLasting: isLastingEntry,
    keyBlobs: ({ submission }) => (submission.kind === 'agent' ? [submission.files.manifest] : []),
  };
}
