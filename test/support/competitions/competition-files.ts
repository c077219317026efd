import { createTwoFilesPatch } from 'diff';
import { stringify } from 'yaml';

// Imports nothing of the store, which only loads through Vite, so that the benchmark can use it too.

export type Files = Record<string, string | Uint8Array>;

/** A diff of one file; null stands for a file that is not there. */
export function diffOf(path: string, before: string | null, after: string | null) {
  const [from, to] = [before === null ? '/dev/null' : `a/${path}`, after === null ? '/dev/null' : `b/${path}`];
  return createTwoFilesPatch(from, to, before ?? '', after ?? '').replace(/^=+\n/, '');
}

export function under(folder: string, files: Files) {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}

export function rulesFile(build = {}, repair = {}, rest = {}) {
  const tracks = [
    { id: 'build', scoring: 'build-success-rate', ...build },
    { id: 'repair', scoring: 'patch-quality', ...repair },
  ];
  return { 'competition.yaml': stringify({ name: 'Test Cup', tracks, ...rest }) };
}

export function caseFiles(id: string, settings: object, files: Files) {
  return under(`cases/${id}`, { 'case.yaml': stringify(settings), ...files });
}

/** One team for each key, with that diff as its only patch. */
export function teamFiles(caseId: string, diffs: Record<string, string>) {
  return Object.fromEntries(
    Object.entries(diffs).map(([team, diff]) => [`entries/${team}/patches/${caseId}/1.diff`, diff]),
  );
}
